#include "io/formats/source.hpp"

#include <fmt/format.h>

#include "leewave/io/files.hpp"
#include "leewave/io/words.hpp"

namespace leewave::io {

FileBytes Source::open_companion(const std::filesystem::path& file, std::string_view role) {
  std::error_code code;
  if (!std::filesystem::is_regular_file(file, code)) {
    throw Error{fmt::format("the {} {} is missing; put it there, or correct its path", role,
                            display_name(file))};
  }
  companions.push_back(file);
  return FileBytes{file == "-" ? "./-" : file};
}

void Source::fail_in_companion(const std::filesystem::path& file, std::string_view role,
                               const Error& error) {
  throw Error{fmt::format("in the {} {}: {}", role, display_name(file), error.what())};
}

void rethrow_naming(const std::filesystem::path& path) {
  const auto named = [&](const Error& error) {
    return fmt::format("{}: {}", display_name(path), printable(error.what()));
  };
  try {
    throw;
  } catch (const TextError& error) {
    throw Error{printable(error.in_file(display_name(path)))};
  } catch (const NeedsLegend& error) {
    throw NeedsLegend{named(error), error.legend()};
  } catch (const SeveralLevels& error) {
    throw SeveralLevels{named(error), error.names()};
  } catch (const Error& error) {
    throw Error{named(error)};
  }
}

}  // namespace leewave::io

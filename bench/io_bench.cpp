// Reading each format beside its yardstick, and drawing. `target` is the most that
// `time_over_rival` should be.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <png.h>
#include <zlib.h>

#include <charconv>
#include <cmath>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "io/base/base64.hpp"
#include "io/pictures/render.hpp"
#include "leewave/io.hpp"
#include "leewave/regions.hpp"
#include "scalar_searches.hpp"
#include "support/data.hpp"
#include "support/maps.hpp"
#include "support/scratch.hpp"
#include "timing.hpp"

namespace leewave::io {
namespace {

struct Sample {
  Shape shape;
  std::vector<std::uint8_t> open;
  /// In the largest region.
  Cell source;
};

const Sample& sample_of(const std::string& kind, std::int32_t side) {
  static std::map<std::pair<std::string, std::int32_t>, Sample> samples;
  Sample& sample = samples[{kind, side}];
  if (!sample.open.empty()) return sample;
  support::MapDice dice{1};
  sample = {{side, side}, support::make_map(kind, {side, side}, dice).open};
  const std::vector meanings{Meaning::wall(), Meaning::floor()};
  const RegionsAnswer regions =
      find_regions({Level::from_indices(sample.shape, sample.open, meanings)});
  sample.source =
      regions.first_cells[std::ranges::max_element(regions.sizes) - regions.sizes.begin()];
  return sample;
}

// Files.

std::string spelled(const Sample& map, std::string_view wall, std::string_view open,
                    std::string_view between_cells, std::string_view between_rows) {
  std::string text;
  for (std::size_t i = 0; i < map.open.size(); ++i) {
    if (i > 0) text += i % map.shape.cols == 0 ? between_rows : between_cells;
    text += map.open[i] == 0 ? wall : open;
  }
  return text;
}

std::string png_of(const Sample& map, bool colour) {
  const std::string pixels = colour ? spelled(map, "\x10\x10\x18", "\xFF\xFF\xF0", "", "")
                                    : spelled(map, "\x01", "\x02", "", "");
  const std::vector<Colour> palette{kInk, kInk, kPaper};
  return encode_png(map.shape, std::vector<std::uint8_t>{pixels.begin(), pixels.end()},
                    colour ? std::span<const Colour>{} : palette);
}

std::string tmx_of(const Sample& map, std::string_view format, const std::string& data) {
  return fmt::format(
      R"(<map width="{0}" height="{0}" tilewidth="8" tileheight="8">)"
      R"(<layer name="Walls" width="{0}" height="{0}"><data {1}>{2}</data></layer></map>)",
      map.shape.cols, format, data);
}

std::string zlib_tmx_of(const Sample& map) {
  const std::string ids = spelled(map, {"\1\0\0\0", 4}, {"\0\0\0\0", 4}, "", "");
  std::string packed(compressBound(ids.size()), '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(ids.data()), ids.size());
  return tmx_of(map, R"(encoding="base64" compression="zlib")",
                encode_base64(packed.substr(0, size)));
}

std::string tmj_of(const Sample& map) {
  return fmt::format(
      R"({{"width":{0},"height":{0},"tilewidth":8,"tileheight":8,"layers":[{{"name":"Walls",)"
      R"("type":"tilelayer","width":{0},"height":{0},"data":[{1}]}}]}})",
      map.shape.cols, spelled(map, "1", "0", ",", ",\n"));
}

std::string ldtk_of(const Sample& map) {
  return fmt::format(
      R"({{"jsonVersion":"1.5.3","levels":[{{"identifier":"A","pxWid":{0},"pxHei":{0},"layerInstances":)"
      R"([{{"__identifier":"Walls","__type":"IntGrid","__gridSize":1,"__cWid":{0},"__cHei":{0},)"
      R"("intGridCsv":[{1}]}}]}}]}})",
      map.shape.cols, spelled(map, "1", "0", ",", ",\n"));
}

std::string npy_of(const Sample& map) {
  std::ostringstream out;
  write_npy(out, {map.shape, std::vector<std::int32_t>{map.open.begin(), map.open.end()}});
  return out.str();
}

// Yardsticks. Each is given the map and its file, and returns the work to time.

using Work = std::function<void()>;

Work queue_flood(const Sample& map, const std::filesystem::path& /*file*/) {
  return [searches = bench::ScalarSearches{map.shape, map.open}, source = map.source]() mutable {
    searches.queue_field(source);
  };
}

Work libpng_alone(const Sample& /*map*/, const std::filesystem::path& file) {
  return [=] {
    std::FILE* stream = std::fopen(file.string().c_str(), "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_read_struct(&png, &info, nullptr);
    std::fclose(stream);
  };
}

Work json_alone(const Sample& /*map*/, const std::filesystem::path& file) {
  return [=] { benchmark::DoNotOptimize(nlohmann::json::parse(read_file(file))); };
}

/// pugixml, and then the plainest decoding of the layer into its tiles.
Work tmx_alone(const Sample& map, const std::filesystem::path& file) {
  return [file, count = map.open.size()] {
    pugi::xml_document document;
    document.load_file(file.c_str());
    const pugi::xml_node data = document.first_element_by_path("map/layer/data");
    const std::string_view text = data.child_value();
    std::vector<std::uint32_t> tiles(count);
    if (data.attribute("compression").empty()) {
      const char* at = text.data();
      for (std::uint32_t& tile : tiles) {
        at = std::from_chars(at, text.data() + text.size(), tile).ptr;
        while (*at == ',' || *at == '\n') ++at;
      }
    } else {
      const std::string packed = *decode_base64(text);
      uLongf size = count * 4;
      uncompress(reinterpret_cast<Bytef*>(tiles.data()), &size,
                 reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    }
    benchmark::DoNotOptimize(tiles);
  };
}

struct ReadCase {
  std::string name;
  std::int32_t side;
  std::function<std::string(const Sample&)> write;
  Work (*yardstick)(const Sample&, const std::filesystem::path&);
  double target;
};

std::vector<ReadCase> read_cases() {
  const auto header = [](const Sample& map, std::string_view form) {
    return fmt::format(fmt::runtime(form), map.shape.cols);
  };
  return {
      {"text", 4096, [](auto& map) { return spelled(map, "#", ".", "", "\n"); }, queue_flood, 2},
      {"moving_ai", 4096,
       [=](auto& map) {
         return header(map, "type octile\nheight {0}\nwidth {0}\nmap\n") +
                spelled(map, "@", ".", "", "\n");
       },
       queue_flood, 2},
      {"digits", 4096, [](auto& map) { return spelled(map, "0", "1", "", "\n"); }, queue_flood, 2},
      {"csv", 4096, [](auto& map) { return spelled(map, "0", "1", ",", "\n"); }, queue_flood, 2},
      {"literal", 4096,
       [](auto& map) { return "[[" + spelled(map, "0", "1", ",", "],\n[") + "]]"; }, queue_flood,
       2},
      {"pgm", 4096,
       [=](auto& map) {
         return header(map, "P5 {0} {0} 255\n") + spelled(map, "\x01", "\xFE", "", "");
       },
       queue_flood, 2},
      {"npy", 4096, npy_of, queue_flood, 2},
      {"png_palette", 4096, [](auto& map) { return png_of(map, false); }, libpng_alone, 1.5},
      {"png_rgb", 4096, [](auto& map) { return png_of(map, true); }, libpng_alone, 1.5},
      {"json", 4096,
       [](auto& map) { return R"({"grid":[")" + spelled(map, "#", ".", "", "\",\n\"") + "\"]}"; },
       json_alone, 1.5},
      {"tmx_csv", 2048,
       [](auto& map) {
         return tmx_of(map, R"(encoding="csv")", spelled(map, "1", "0", ",", ",\n"));
       },
       tmx_alone, 1.5},
      {"tmx_zlib", 2048, zlib_tmx_of, tmx_alone, 1.5},
      {"tmj", 2048, tmj_of, json_alone, 1.5},
      {"ldtk", 2048, ldtk_of, json_alone, 1.5},
  };
}

/// The two take turns, and the best time of each counts.
void read_beside_yardstick(benchmark::State& state, const ReadCase& format,
                           const std::string& kind) {
  const Sample& map = sample_of(kind, format.side);
  const support::Scratch folder;
  const std::filesystem::path file = folder.write("map", format.write(map));
  const Work yardstick = format.yardstick(map, file);
  double ours = HUGE_VAL;
  double theirs = HUGE_VAL;
  while (state.KeepRunning()) {
    theirs = std::min(theirs, bench::seconds_for(yardstick));
    const double seconds = bench::seconds_for([&] { benchmark::DoNotOptimize(load(file)); });
    state.SetIterationTime(seconds);
    ours = std::min(ours, seconds);
  }
  state.counters["time_over_rival"] = ours / theirs;
  state.counters["target"] = format.target;
}

void draw_field(benchmark::State& state, const Map& map, Cell source, bool as_png) {
  const FieldAnswer field = find_field(map, {{source}});
  std::size_t bytes = 0;
  while (state.KeepRunning()) {
    Picture picture{map};
    picture.add_field(field.distances, field.sources);
    bytes = (as_png ? picture.png() : picture.svg()).size();
  }
  state.counters["bytes"] = static_cast<double>(bytes);
}

void register_io_benchmarks() {
  const auto add = [](const std::string& name, const auto& body) {
    return benchmark::RegisterBenchmark(name.c_str(), body)
        ->Unit(benchmark::kMillisecond)
        ->Iterations(3);
  };
  for (const std::string kind : {"large-rooms", "clutter"}) {
    for (const ReadCase& format : read_cases()) {
      add(fmt::format("read/{}/{}/{}", format.name, kind, format.side),
          [=](benchmark::State& state) { read_beside_yardstick(state, format, kind); })
          ->UseManualTime();
    }
    for (const std::int32_t side : {4096, 1024}) {
      add(fmt::format("draw/{}/{}/{}", side == 4096 ? "png" : "svg", kind, side),
          [=](benchmark::State& state) {
            const Sample& map = sample_of(kind, side);
            draw_field(state, parse(spelled(map, "#", ".", "", "\n")), map.source, side == 4096);
          });
    }
  }
  if (const auto berlin = support::data_path("maps/Berlin_0_1024.map")) {
    add("draw/svg/Berlin/1024",
        [=](benchmark::State& state) { draw_field(state, load(*berlin), {500, 500}, false); });
  }
}

}  // namespace
}  // namespace leewave::io

int main(int argc, char** argv) {
  leewave::io::register_io_benchmarks();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}

#include "io/pictures/font.hpp"

#include <algorithm>
#include <array>

#include "io/base/text.hpp"

namespace leewave::io {
namespace {

// A point is two hexadecimal digits, x then y. Capitals run from y = 0 down to the baseline at a,
// and small letters from 3. A space lifts the pen, and * comes before the control point of a curve.
// clang-format off
constexpr std::array<std::string_view, 95> kGlyphs{
    /*   */ "", /* ! */ "0007 0a", /* " */ "0003 2023", /* # */ "301a 604a 1373 0767",
    /* $ */ "62*5131*0103*0535*6567*6939*1908 303b", /* % */ "700a 1113 6769",
    /* & */ "7a23*1030*5053*5425*060728*2a3a*6a76", /* ' */ "0003", /* ( */ "20*0306*092c",
    /* ) */ "00*2326*290c", /* * */ "2024 0143 4103", /* + */ "0666 3339", /* , */ "1a0c",
    /* - */ "0636", /* . */ "0a", /* / */ "400b",
    /* 0 */ "30*0005*0a3a*6a65*6030", /* 1 */ "02202a 0a4a", /* 2 */ "02*1030*6063*64460a6a",
    /* 3 */ "01*1030*6062*653525 35*6567*6a3a*1a09", /* 4 */ "5a500767",
    /* 5 */ "601005*1434*6467*6a3a*1a09", /* 6 */ "5040*0006*0a3a*6a67*6434*0407",
    /* 7 */ "00602a", /* 8 */ "35*0502*0030*6062*6535*0507*0a3a*6a67*6535",
    /* 9 */ "1a2a*6a64*6030*0003*0636*6663", /* : */ "04 0a", /* ; */ "14 1a0c",
    /* < */ "630669", /* = */ "0464 0868", /* > */ "036609", /* ? */ "01*1020*5052*54352627 2a",
    /* @ */ "6444*2426*2848*6866 6467*8986*8141*0106*0b4b6b",
    /* A */ "0a408a 1777", /* B */ "0a0030*6062*653505 35*6567*6a3a0a",
    /* C */ "71*6040*0005*0a4a*6a79", /* D */ "000a3a*7a75*703000", /* E */ "60000a6a 0555",
    /* F */ "60000a 0555", /* G */ "71*6040*0005*0a4a*6a797545", /* H */ "000a 707a 0575",
    /* I */ "101a 0020 0a2a", /* J */ "4047*4a2a*0a08", /* K */ "000a 6006 246a", /* L */ "000a6a",
    /* M */ "0a0047808a", /* N */ "0a007a70", /* O */ "40*0005*0a4a*8a85*8040",
    /* P */ "0a0030*6063*663606", /* Q */ "40*0005*0a4a*8a85*8040 588b",
    /* R */ "0a0030*6063*663606 366a", /* S */ "61*5030*0002*0435*6668*6a3a*1a09",
    /* T */ "0080 404a", /* U */ "0006*0a3a4a*7a7670", /* V */ "004a80", /* W */ "002a538aa0",
    /* X */ "007a 700a", /* Y */ "004680 464a", /* Z */ "00700a7a",
    /* [ */ "20000c2c", /* \ */ "004b", /* ] */ "00202c0c", /* ^ */ "043064", /* _ */ "0c6c",
    /* ` */ "0012",
    /* a */ "14*2333*53555a 5636*0608*0a2a*4a58", /* b */ "000a 05*1333*636667*6a3a*1a08",
    /* c */ "54*4333*030607*0a3a*4a59", /* d */ "606a 65*5333*030607*0a3a*5a68",
    /* e */ "0666*6333*030607*0a3a*5a69", /* f */ "40*10131a 0343",
    /* g */ "636a*6d3d*2d1c 65*5333*030607*0a3a*5a68", /* h */ "000a 05*1333*53565a",
    /* i */ "030a 00", /* j */ "131b*1d0d 10", /* k */ "000a 5307 265a", /* l */ "000a",
    /* m */ "030a 05*1323*43454a 45*5363*83858a", /* n */ "030a 05*1333*53565a",
    /* o */ "33*030607*0a3a*6a6766*6333", /* p */ "030d 05*1333*636667*6a3a*1a08",
    /* q */ "636d 65*5333*030607*0a3a*5a68", /* r */ "030a 06*0343",
    /* s */ "54*4323*0305*0626*5658*5a2a*1a09", /* t */ "1118*1a4a 0343",
    /* u */ "0307*0a2a*4a58 535a", /* v */ "033a63", /* w */ "032a446a83", /* x */ "035a 530a",
    /* y */ "033a 632c*2d0d", /* z */ "03530a5a",
    /* { */ "30*1013*1606*1619*1c3c", /* | */ "000c", /* } */ "00*2023*2636*2629*2c0c",
    /* ~ */ "06*1436*5866",
};
// clang-format on
constexpr std::string_view kMissingGlyph = "01616a0a01";

/// One step of those digits, as a share of the font's size, and the steps between two letters.
constexpr double kUnit = 0.07;
constexpr double kLetterGap = 2.8;
constexpr double kSpaceWidth = 2;

struct Glyph {
  std::vector<std::vector<Point>> strokes;
  double width = 0;
};

Glyph glyph_of(char character) {
  const bool is_known = character >= ' ' && character <= '~';
  Glyph glyph{.width = character == ' ' ? kSpaceWidth : 0};
  for (std::string_view code : split(is_known ? kGlyphs.at(character - ' ') : kMissingGlyph)) {
    const auto take_point = [&] {
      const auto digit = [&](std::size_t at) {
        return is_digit(code[at]) ? code[at] - '0' : code[at] - 'a' + 10;
      };
      const Point point{1.0 * digit(0), digit(1) - 10.0};
      code.remove_prefix(2);
      glyph.width = std::max(glyph.width, point.x);
      return point;
    };
    std::vector<Point>& stroke = glyph.strokes.emplace_back();
    while (!code.empty()) {
      if (!code.starts_with('*')) {
        stroke.push_back(take_point());
        continue;
      }
      code.remove_prefix(1);
      const Point from = stroke.back();
      const Point control = take_point();
      const Point to = take_point();
      for (const double t : {0.2, 0.4, 0.6, 0.8, 1.0}) {
        stroke.push_back((from * ((1 - t) * (1 - t))) + (control * (2 * t * (1 - t))) +
                         (to * (t * t)));
      }
    }
  }
  return glyph;
}

std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> glyphs;
  for (; !text.empty(); text.remove_prefix(first_character(text).size())) {
    glyphs.push_back(glyph_of(text[0]));
  }
  return glyphs;
}

}  // namespace

double text_width(std::string_view text, double size) {
  double width = 0;
  for (const Glyph& glyph : glyphs_of(text)) width += glyph.width + kLetterGap;
  return width * kUnit * size;
}

std::vector<Line> strokes_of(const Text& text) {
  const double unit = kUnit * text.size;
  const double before = text_width(text.text, text.size) * static_cast<int>(text.align) / 2;
  Point pen = text.at + Point{(unit * kLetterGap / 2) - before, 0};
  std::vector<Line> lines;
  for (Glyph& glyph : glyphs_of(text.text)) {
    for (std::vector<Point>& stroke : glyph.strokes) {
      for (Point& point : stroke) point = pen + (point * unit);
      const double weight = (text.bold ? 1.7 : 1.25) * (stroke.size() == 1 ? 1.4 : 1);
      lines.push_back({std::move(stroke), weight * unit});
    }
    pen.x += (glyph.width + kLetterGap) * unit;
  }
  return lines;
}

}  // namespace leewave::io

#include "language/tex_width.hpp"

#include <algorithm>
#include <cctype>

namespace la {
namespace {

// In em, from Computer Modern. A sign comes with the space around it.
constexpr double kLetterWidth = 0.58;
constexpr double kWideLetterWidth = 0.88;
constexpr double kSignWidth = 1.25;
constexpr double kBracketWidth = 0.42;
constexpr double kThinWidth = 0.2;
constexpr double kScriptScale = 0.75;

bool isCommandIn(std::string_view command, std::string_view list) {
  return list.find(" " + std::string(command) + " ") != std::string_view::npos;
}

// Takes the letters of a command from the front.
std::string_view takeCommand(std::string_view& tex) {
  std::size_t length = 0;
  while (length < tex.size() && std::isalpha(static_cast<unsigned char>(tex[length])) != 0) ++length;
  const std::string_view command = tex.substr(0, std::max<std::size_t>(length, 1));
  tex.remove_prefix(command.size());
  return command;
}

double takeWidth(std::string_view& tex);

double takeCommandWidth(std::string_view& tex) {
  const std::string_view command = takeCommand(tex);
  if (command == "frac") {
    const double above = takeWidth(tex);
    return std::max(above, takeWidth(tex)) + kThinWidth;
  }
  if (command == "begin" || command == "end") {
    takeWidth(tex);
    return kLetterWidth;
  }
  if (isCommandIn(command, " mathrm mathcal text operatorname dot ddot dddot ddddot allowbreak ")) return 0;
  if (isCommandIn(command, " , ; left right big bigl bigr Bigl Bigr ")) return kThinWidth;
  if (isCommandIn(command, " cdot times le ge land lor leftarrow quad ldots sum sqrt ")) return kSignWidth;
  if (isCommandIn(command,
                  " sin cos tan sec csc cot sinh cosh tanh coth arcsin arccos arctan exp min max ln log "))
    return kLetterWidth * static_cast<double>(command.size());
  return kLetterWidth;
}

// Takes one character, command or group in braces from the front.
double takeWidth(std::string_view& tex) {
  if (tex.empty()) return 0;
  const char first = tex.front();
  tex.remove_prefix(1);
  switch (first) {
    case '\\': return takeCommandWidth(tex);
    case '^':
    case '_': return kScriptScale * takeWidth(tex);
    case ' ': return 0;
    case '+':
    case '-':
    case '=':
    case '<':
    case '>': return kSignWidth;
    case '(':
    case ')':
    case ',':
    case '.': return kBracketWidth;
    case '{': break;
    default:
      return first == 'm' || first == 'w' || (first >= 'A' && first <= 'Z') ? kWideLetterWidth : kLetterWidth;
  }
  double width = 0;
  while (!tex.empty() && tex.front() != '}') width += takeWidth(tex);
  if (!tex.empty()) tex.remove_prefix(1);
  return width;
}

struct TexBreak {
  std::size_t place;
  double before;  // the width up to it
  int brackets;   // that are open there
};

// Where a line may end, and last the end of the text.
std::vector<TexBreak> breaksIn(std::string_view tex) {
  std::vector<TexBreak> breaks;
  double width = 0;
  int brackets = 0;
  int closed = 0;  // what cannot be cut
  for (std::string_view rest = tex; !rest.empty(); width += takeWidth(rest)) {
    const auto at = [&](auto... starts) { return (rest.starts_with(starts) || ...); };
    const std::size_t place = tex.size() - rest.size();
    if (closed == 0 && at(" + ", " - ", " = ", "\\quad")) breaks.push_back({place, width, brackets});
    if (closed == 0 && at("\\allowbreak")) breaks.push_back({place, width, brackets + 1});
    if (at("\\left(", "\\left|", "\\left\\", "\\begin")) ++closed;
    if (at("\\right", "\\end")) --closed;
    if (at("(")) ++brackets;
    if (at(")")) --brackets;
  }
  breaks.push_back({tex.size(), width, 0});
  return breaks;
}

}  // namespace

double texWidth(std::string_view tex) {
  double width = 0;
  while (!tex.empty()) width += takeWidth(tex);
  return width;
}

std::vector<std::string> brokenTex(std::string_view tex, double width) {
  const std::vector<TexBreak> breaks = breaksIn(tex);
  std::vector<std::string> lines;
  TexBreak start{0, 0, 0};
  for (std::size_t next = 0; next < breaks.size();) {
    std::size_t best = next;
    for (std::size_t i = next; i < breaks.size() && breaks[i].before - start.before <= width; ++i) {
      const bool tooShort = breaks[best].before - start.before < width / 2;
      if (tooShort || breaks[i].brackets <= breaks[best].brackets) best = i;
    }
    lines.emplace_back(tex.substr(start.place, breaks[best].place - start.place));
    start = breaks[best];
    next = best + 1;
  }
  return lines;
}

}  // namespace la

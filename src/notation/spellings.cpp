#include "notation/spellings.hpp"

#include <array>
#include <utility>

#include "language/letters.hpp"
#include "notation/dialect.hpp"

namespace la::notation {
namespace {

struct CommandGroup {
  std::string_view mark;
  std::string_view commands;
};

constexpr auto kCommandGroups = std::to_array<CommandGroup>({
    {"",
     "displaystyle textstyle scriptstyle limits nolimits nonumber notag boxed mathcal mathscr mathfrak cal "
     "it "
     "mathnormal mathop mathbin mathord ensuremath big Big bigg Bigg bigm Bigm middle thinspace medspace "
     "thickspace enspace space allowbreak small large Large ! , ; : > /"},
    {"\\frac", "frac dfrac tfrac cfrac nicefrac sfrac"},
    {"\\over", "over"},
    {"\\sqrt", "sqrt"},
    {"\\sum", "sum"},
    {"\\dot", "dot Dot"},
    {"\\ddot", "ddot Ddot"},
    {"\\dddot", "dddot"},
    {"\\ddddot", "ddddot"},
    {"\\vec", "vec mathbf boldsymbol bm bf pmb vb overrightarrow textbf symbf"},
    {"\\hat", "hat widehat"},
    {"\\bar", "bar overline"},
    {"\\tilde", "tilde widetilde"},
    {"\\abs", "abs norm"},
    {"\\dv", "dv odv"},
    {"\\pdv", "pdv"},
    {"\\underbrace", "underbrace overbrace"},
    {"∂", "partial"},
    {"·", "cdot cdotp bullet"},
    {"×", "times"},
    {"*", "ast *"},
    {"/", "div"},
    {"%", "bmod mod"},
    {"'", "prime"},
    {"°", "circ degree"},
    {"=", "equiv coloneqq triangleq"},
    {"<", "lt"},
    {">", "gt"},
    {"<=", "le leq leqslant"},
    {">=", "ge geq geqslant"},
    {"and", "land wedge"},
    {"or", "lor vee"},
    {"not", "lnot neg"},
    {"|", "vert Vert mid |"},
    {"\\lvert", "lvert lVert"},
    {"\\rvert", "rvert rVert"},
    {"\\lfloor", "lfloor"},
    {"\\rfloor", "rfloor"},
    {"\\lceil", "lceil"},
    {"\\rceil", "rceil"},
    {"\\{", "{ lbrace"},
    {"\\}", "} rbrace"},
    {"[", "lbrack"},
    {"]", "rbrack"},
    {"(", "lparen"},
    {")", "rparen"},
    {"_", "_"},
});

constexpr auto kNamedCharacters = std::to_array<std::pair<std::string_view, char32_t>>({
    {"Prime", '\''},
    {"DoublePrime", U'″'},
    {"Degree", U'°'},
    {"Times", U'×'},
    {"Cross", U'×'},
    {"CenterDot", U'·'},
    {"InvisibleTimes", ' '},
    {"IndentingNewLine", '\n'},
    {"LessEqual", U'≤'},
    {"GreaterEqual", U'≥'},
    {"Equal", '='},
    {"ExponentialE", U'ⅇ'},
    {"HBar", U'ℏ'},
    {"Sqrt", U'√'},
});

}  // namespace

std::string_view plainVariantOf(std::string_view letter) {
  if (letter == "ell") return "l";
  if (letter == "lamda") return "lambda";
  return isOneOf(letter, "varphi vartheta varepsilon varrho varsigma varkappa") ? letter.substr(3) : "";
}

std::string letterOfCommand(const std::string& command) {
  if (greekLetter(command) != 0 || !plainVariantOf(command).empty() || command == "hbar") return command;
  if (command.starts_with("up") && greekLetter(command.substr(2)) != 0) return command.substr(2);
  const bool slantedCapital = command.starts_with("var") && command.size() > 3 && command[3] <= 'Z';
  return slantedCapital && greekLetter(command.substr(3)) != 0 ? command.substr(3) : "";
}

std::optional<std::string_view> markOfCommand(std::string_view command) {
  for (const CommandGroup& group : kCommandGroups) {
    if (isOneOf(command, group.commands)) return group.mark;
  }
  return {};
}

char32_t namedCharacter(std::string name) {
  for (const auto& [known, character] : kNamedCharacters) {
    if (name == known) return character;
  }
  for (const std::string_view style : {"Curly", "Script"}) {
    if (name.starts_with(style)) name.erase(0, style.size());
  }
  if (name.starts_with("Capital")) {
    name.erase(0, std::string_view("Capital").size());
  } else if (!name.empty() && name[0] <= 'Z') {
    name[0] = static_cast<char>(name[0] - 'A' + 'a');
  }
  return name.size() == 1 ? static_cast<char32_t>(name[0]) : greekLetter(name);
}

}  // namespace la::notation

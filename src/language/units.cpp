#include "language/units.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "expr/error.hpp"
#include "language/unicode.hpp"

namespace la {

namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kPound = 0.45359237;
constexpr double kStandardGravity = 9.80665;
constexpr double kUnitRounding = 1e-9;
constexpr std::size_t kLongestUnit = 64;

struct UnitEntry {
  std::string_view words;  // its spellings, each between spaces. A + after one lets it take a prefix
  double factor;
  std::array<std::int8_t, 9> powers;  // those of a Unit, then its angle and cycles
};

constexpr auto kUnits = std::to_array<UnitEntry>({
    {" g+ ", 1e-3, {1}},
    {" t ", 1e3, {1}},
    {" lb lbs ", kPound, {1}},
    {" oz ", kPound / 16, {1}},
    {" slug ", kPound* kStandardGravity / 0.3048, {1}},
    {" u amu Da ", 1.66053906892e-27, {1}},
    {" m+ ", 1, {0, 1}},
    {" in inch ", 0.0254, {0, 1}},
    {" ft ", 0.3048, {0, 1}},
    {" yd ", 0.9144, {0, 1}},
    {" mi ", 1609.344, {0, 1}},
    {" Å \u212B ", 1e-10, {0, 1}},
    {" AU au ", 149597870700, {0, 1}},
    {" ly ", 9460730472580800, {0, 1}},
    {" pc+ ", 149597870700 * 648000 / std::numbers::pi, {0, 1}},
    {" L mL ml ", 1e-3, {0, 3}},
    {" s+ sec ", 1, {0, 0, 1}},
    {" min ", 60, {0, 0, 1}},
    {" h hr ", 3600, {0, 0, 1}},
    {" d day days ", 86400, {0, 0, 1}},
    {" yr+ year years ", 365.25 * 86400, {0, 0, 1}},
    {" rad+ ", 1, {0, 0, 0, 0, 0, 0, 0, 1}},
    {" deg ° ", kTurn / 360, {0, 0, 0, 0, 0, 0, 0, 1}},
    {" arcmin ", kTurn / 21600, {0, 0, 0, 0, 0, 0, 0, 1}},
    {" arcsec ", kTurn / 1296000, {0, 0, 0, 0, 0, 0, 0, 1}},
    {" rev ", kTurn, {0, 0, 0, 0, 0, 0, 0, 1}},
    {" rpm RPM ", kTurn / 60, {0, 0, -1, 0, 0, 0, 0, 1}},
    {" Hz+ ", 1, {0, 0, -1, 0, 0, 0, 0, 0, 1}},
    {" mph ", 0.44704, {0, 1, -1}},
    {" kph ", 1 / 3.6, {0, 1, -1}},
    {" kn ", 1852.0 / 3600, {0, 1, -1}},
    {" N+ ", 1, {1, 1, -2}},
    {" dyn ", 1e-5, {1, 1, -2}},
    {" lbf ", kPound* kStandardGravity, {1, 1, -2}},
    {" kgf ", kStandardGravity, {1, 1, -2}},
    {" Ns ", 1, {1, 1, -1}},
    {" J+ Nm+ ", 1, {1, 2, -2}},
    {" erg ", 1e-7, {1, 2, -2}},
    {" eV+ ", 1.602176634e-19, {1, 2, -2}},
    {" cal+ ", 4.184, {1, 2, -2}},
    {" Wh+ ", 3600, {1, 2, -2}},
    {" W+ ", 1, {1, 2, -3}},
    {" Pa+ ", 1, {1, -1, -2}},
    {" bar+ ", 1e5, {1, -1, -2}},
    {" atm ", 101325, {1, -1, -2}},
    {" psi ", kPound* kStandardGravity / (0.0254 * 0.0254), {1, -1, -2}},
    {" A+ ", 1, {0, 0, 0, 1}},
    {" C+ ", 1, {0, 0, 1, 1}},
    {" V+ ", 1, {1, 2, -3, -1}},
    {" Ω+ ohm+ Ohm+ ", 1, {1, 2, -3, -2}},
    {" S+ ", 1, {-1, -2, 3, 2}},
    {" F+ ", 1, {-1, -2, 4, 2}},
    {" H+ ", 1, {1, 2, -2, -2}},
    {" Wb+ ", 1, {1, 2, -2, -1}},
    {" T+ ", 1, {1, 0, -2, -1}},
    {" K+ ", 1, {0, 0, 0, 0, 1}},
    {" mol+ ", 1, {0, 0, 0, 0, 0, 1}},
    {" cd ", 1, {0, 0, 0, 0, 0, 0, 1}},
    {" % ", 0.01, {}},
});

struct Prefix {
  std::string_view letters;
  double factor;
};

constexpr auto kPrefixes = std::to_array<Prefix>({
    {"y", 1e-24}, {"z", 1e-21}, {"a", 1e-18}, {"f", 1e-15}, {"p", 1e-12}, {"n", 1e-9}, {"μ", 1e-6},
    {"u", 1e-6},  {"m", 1e-3},  {"c", 1e-2},  {"d", 1e-1},  {"da", 1e1},  {"h", 1e2},  {"k", 1e3},
    {"M", 1e6},   {"G", 1e9},   {"T", 1e12},  {"P", 1e15},  {"E", 1e18},  {"Z", 1e21}, {"Y", 1e24},
});

std::optional<Unit> listedUnit(const std::string& spelling, double prefix = 1) {
  const std::string wanted = " " + spelling + " ";
  for (const auto& [words, factor, powers] : kUnits) {
    if (words.find(wanted) == std::string_view::npos) continue;
    Unit unit{prefix * factor, {}, static_cast<double>(powers[7]), static_cast<double>(powers[8])};
    std::copy_n(powers.begin(), unit.powers.size(), unit.powers.begin());
    return unit;
  }
  return {};
}

std::optional<Unit> unitOfWord(const std::string& word) {
  if (const auto unit = listedUnit(word)) return unit;
  if (const auto unit = listedUnit(word + "+")) return unit;
  for (const auto& [letters, factor] : kPrefixes) {
    if (!word.starts_with(letters)) continue;
    if (const auto unit = listedUnit(word.substr(letters.size()) + "+", factor)) return unit;
  }
  return {};
}

constexpr std::u32string_view kUnitDigits = U"0123456789";
constexpr std::u32string_view kRaisedUnitDigits = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

//   unit     = [ factor ] { [ "*" | "." ] factor } { "/" factor }
//   factor   = [ "√" ] ( word | "1" | "(" unit ")" ) [ exponent ]
class UnitParser {
 public:
  UnitParser(std::string_view text, const UnitWords& words) : words_(words) {
    for (std::size_t byte = 0; byte < text.size();) {
      const char32_t character = nextCharacter(text, byte);
      if (!isInvisible(character)) text_ += plainCharacter(character);
    }
  }

  std::optional<Unit> parse() {
    const Unit unit = quotient();
    if (failed_ || position_ < text_.size() || !std::isnormal(unit.factor)) return {};
    return unit;
  }

 private:
  [[nodiscard]] char32_t peek() const { return text_[position_]; }
  [[nodiscard]] bool at(std::u32string_view set) const {
    return set.find(peek()) != std::u32string_view::npos;
  }
  bool accept(std::u32string_view set) {
    const bool found = at(set);
    if (found) ++position_;
    return found;
  }
  void skipSpaces() {
    while (at(U" ")) ++position_;
  }
  [[nodiscard]] bool atLetter() const {
    const char32_t lower = peek() | 0x20U;
    return (lower >= 'a' && lower <= 'z') || at(U"μΩÅ\u212B°%");
  }

  Unit quotient() {
    skipSpaces();
    Unit unit = at(U"/") ? Unit{} : factor(false);
    while (!failed_ && (accept(U"*.") || atLetter() || at(U"(√"))) unit = times(unit, factor(false));
    while (accept(U"/")) unit = times(unit, factor(true), -1);
    return unit;
  }

  Unit factor(bool below) {
    skipSpaces();
    const double root = accept(U"√") ? 0.5 : 1;
    const Unit base = atom();
    const double power = root * exponent(below);
    skipSpaces();
    return times({}, base, power);
  }

  Unit atom() {
    if (position_ == text_.find_first_not_of(U" (") && accept(U"1")) return {};
    if (accept(U"(")) {
      const Unit inside = quotient();
      failed_ = !accept(U")") || failed_;
      return inside;
    }
    std::string word;
    for (; atLetter(); ++position_) appendUtf8(word, peek());
    const std::optional<Unit> unit = word.empty() ? std::nullopt : words_(word);
    failed_ = failed_ || !unit;
    return unit.value_or(Unit{});
  }

  // m/s2 has one, but m2 is more likely a name.
  double exponent(bool below) {
    if (accept(U"⁻")) return -whole(kRaisedUnitDigits);
    if (at(kRaisedUnitDigits)) return whole(kRaisedUnitDigits);
    if (below && at(kUnitDigits)) return whole(kUnitDigits);
    if (text_.compare(position_, 2, U"**") == 0) {
      position_ += 2;
    } else if (!accept(U"^")) {
      return 1;
    }
    const bool bracketed = accept(U"({");
    double power = accept(U"-") ? -1 : 1;
    power *= decimal();
    if (bracketed && accept(U"/")) power /= whole(kUnitDigits);
    failed_ = (bracketed && !accept(U")}")) || !std::isfinite(power) || failed_;
    return power;
  }

  double decimal() {
    const double value = whole(kUnitDigits);
    if (!at(U".") || kUnitDigits.find(text_[position_ + 1]) == std::u32string_view::npos) return value;
    const std::size_t start = ++position_;
    const double fraction = whole(kUnitDigits);
    return value + fraction / std::pow(10, position_ - start);
  }

  double whole(std::u32string_view digits) {
    failed_ = failed_ || !at(digits);
    double value = 0;
    for (; at(digits); ++position_) value = 10 * value + static_cast<double>(digits.find(peek()));
    return value;
  }

  const UnitWords& words_;
  std::u32string text_;
  std::size_t position_ = 0;
  bool failed_ = false;
};

bool sameFactor(double a, double b) { return std::abs(a / b - 1) < kUnitRounding; }

// A product of named powers, as "kg·m²/s".
class UnitSpelling {
 public:
  void add(std::string_view word, double power) {
    const double size = std::abs(power);
    if (size < kUnitRounding) return;
    std::string& side = power > 0 ? above_ : below_;
    if (!side.empty()) side += "·";
    side += word;
    const std::string digits = roughly(size, 4);
    if (digits != "1") side += digits == "2" ? "²" : digits == "3" ? "³" : "^" + digits;
  }

  [[nodiscard]] std::string text() const {
    if (below_.empty()) return above_;
    const bool several = below_.find("·") != std::string::npos;
    return (above_.empty() ? "1" : above_) + "/" + (several ? "(" + below_ + ")" : below_);
  }

 private:
  std::string above_;
  std::string below_;
};

struct BaseWords {
  const char* mass = "kg";
  const char* length = "m";
  const char* angle = "rad";
};

std::string spellInBase(const Unit& unit, const BaseWords& base) {
  UnitSpelling spelling;
  // l theta is a length.
  const bool angular = unit.powers[0] == 0 && unit.powers[1] == 0 && unit.angle >= 1;
  if (angular) spelling.add(base.angle, unit.angle);
  const std::array words{base.mass, base.length, "s", "A", "K", "mol", "cd"};
  for (std::size_t i = 0; i < words.size(); ++i) spelling.add(words[i], unit.powers[i]);
  return spelling.text();
}

bool spells(const std::string& text, const Unit& unit) {
  const std::optional<Unit> read = readUnit(text);
  return read && sameUnit(*read, unit);
}

}  // namespace

Unit times(Unit a, const Unit& b, double power) {
  a.factor = power < 0 ? a.factor / std::pow(b.factor, -power) : a.factor * std::pow(b.factor, power);
  for (std::size_t i = 0; i < a.powers.size(); ++i) a.powers[i] += power * b.powers[i];
  a.angle += power * b.angle;
  a.cycles += power * b.cycles;
  return a;
}

bool sameDimension(const Unit& a, const Unit& b) {
  for (std::size_t i = 0; i < a.powers.size(); ++i) {
    if (std::abs(a.powers[i] - b.powers[i]) > kUnitRounding) return false;
  }
  return true;
}

bool sameUnit(const Unit& a, const Unit& b) { return sameDimension(a, b) && sameFactor(a.factor, b.factor); }

double conversion(const Unit& from, const Unit& to) {
  const double turns = from.cycles - to.cycles;
  return from.factor / to.factor * (turns == to.angle - from.angle ? std::pow(kTurn, turns) : 1);
}

std::optional<Unit> readUnit(std::string_view text) { return readUnit(text, unitOfWord); }

std::optional<Unit> readUnit(std::string_view text, const UnitWords& words) {
  if (text.empty() || text.size() > kLongestUnit) return {};
  return UnitParser(text, words).parse();
}

std::string unitName(const Unit& unit) {
  if (sameUnit(unit, kJoule) && unit.angle < 0) return "N·m";
  for (const char* named : {"N", "J", "W", "N/m", "V", "T", "Wb"}) {
    if (unit.powers[0] == 1 && spells(named, unit)) return named;
  }
  std::string inSi = spellInBase(unit, {});
  if (sameFactor(unit.factor, 1)) return inSi;
  for (const char* length : {"m", "cm", "mm", "km", "µm", "nm", "in", "ft", "AU"}) {
    for (const BaseWords& base : {BaseWords{"g", length}, {"kg", length, "deg"}, {"lb", length}}) {
      const std::string text = spellInBase(unit, base);
      if (spells(text, unit)) return text;
    }
  }
  return roughly(unit.factor) + (inSi.empty() ? "" : " " + inSi);
}

}  // namespace la

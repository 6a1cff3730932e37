#pragma once

#include "analysis/section.hpp"
#include "scenario/keys.hpp"

namespace la {

// The options that were given to an analysis, read by their table. Every error names the option.
class Options {
 public:
  // Refuses a key that the table lacks. Lists of numbers that are too long for JSON come as `attached`.
  Options(std::string_view json, const format::Record& table, std::span<const Vector> attached = {});

  [[nodiscard]] Field operator[](std::string_view name) const { return source_[name]; }
  // These take their defaults and bounds from the table.
  [[nodiscard]] std::size_t whole(std::string_view name) const;
  [[nodiscard]] std::optional<double> number(std::string_view name, const Scenario& scenario) const;
  // Where none is given and the table has no default, the enumeration's first value.
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view name) const {
    const format::Key& key = keyOf(name);
    const format::Choice* given = chosen(key);
    return static_cast<Enum>(given != nullptr ? given->value : static_cast<int>(key.standard.value_or(0)));
  }
  // An option that is itself a record.
  [[nodiscard]] Options part(std::string_view name) const { return part(name, source_[name]); }
  // An item of a list of records.
  [[nodiscard]] Options part(std::string_view name, const Field& field) const;
  // A list with null for NaN, or {"attached": INDEX}.
  [[nodiscard]] Vector numbers(std::string_view name) const;

 private:
  Options(std::shared_ptr<const Json> document, Field source, const format::Record& table);

  void allow(const format::Record& table);
  [[nodiscard]] const format::Key& keyOf(std::string_view name) const;
  [[nodiscard]] const format::Choice* chosen(const format::Key& key) const;

  std::shared_ptr<const Json> document_;
  Field source_;
  std::vector<const format::Key*> keys_;
  std::span<const Vector> attached_;
};

std::vector<Field> oneOrMore(const Field& field);
std::size_t readWhole(const Field& field, std::size_t least, std::size_t most);
// A formula of the parameters; empty if it is absent.
Expr readConstant(const Field& field, const Model& model, const std::string& unit);
double readNumber(const Field& field, const Scenario& scenario, const std::string& unit = {});
std::vector<std::string> readTexts(const Field& list);
Expr readColumn(const Field& place, const std::string& text, const Model& model);
// The text of a column, by default what swings.
std::string columnName(const Field& field, const Model& model);
// A crossing takes the option `direction`.
NamedEvent readOccasion(const Field& when, const Options& options, const Model& model);
// Questions, or the names of the scenario's answers.
std::vector<Question> readQuestions(const Field& list, const Scenario& scenario);
// From kSectionKeys.
Section readSection(const Options& options, const Model& model);

// Of a motion: twins, or a section's orbits.
constexpr std::size_t kMaxCopies = 100;

namespace format {

inline constexpr Key kSkip =
    amount("skip", "A transient to leave out").in("s").byDefault(0).titled("Skip the first");

inline constexpr std::array kSectionKeys{
    formula("section", "Where this formula or equation crosses zero, CONTACT.impact or FRICTION.stick")
        .titled("Section"),
    kDirection.byDefault(Direction::up),
    flag("everyTurn", "A section of an angle is also crossed any number of whole turns away"),
    amount("period", "Instead of a section, once in each such period").in("s").titled("Period"),
};
inline constexpr Record kSection{kSectionKeys, "SectionOptions",
                                 "Either where the section crosses zero, or once every period"};

}  // namespace format
}  // namespace la

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace la {

// A stretch of a formula or file in UTF-16 code units, which is how text fields count.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;
};

// What kind of mistake an error is. Programs rely on the names that error.cpp gives these: none may change.
enum class ErrorCode : std::uint8_t {
  invalid,      // any that has no code of its own
  json,         // the text is not JSON, or repeats a key
  formula,      // a formula cannot be read or worked out
  unknownName,  // a formula uses a name that means nothing
  name,         // the name that a field is given under is at fault, not its value
  equation,     // an equation of motion is given as a Lagrangian
};

const char* nameOf(ErrorCode code);

// The whole formula as it may have been meant.
struct Fix {
  std::string label;
  std::string formula;
};

// Bad input. `what()` is the plain sentence; the API adds the field and the place to it.
struct ScenarioError : std::runtime_error {
  ScenarioError(std::string path, const std::string& reason, ErrorCode kind = ErrorCode::invalid)
      : std::runtime_error(reason), code(kind), field(std::move(path)) {}

  ErrorCode code;
  std::string field;  // "model.lagrangian", "parameters.k", "events[0].when"; empty until a reader knows
  std::string formula;
  std::optional<Span> span;               // in `formula`
  std::optional<std::size_t> textOffset;  // in the scenario's text, counted as a Span is
  std::string brief;                      // set when the sentence ends in a list of names: the rest of it
  std::string unknownName;                // set when declaring this name would mend the formula
  int unknownOrder = 0;                   // of the time derivative of it that is written
  std::vector<std::string> toDefine;      // names that stand for formulas which were never given
  std::vector<Fix> fixes;                 // likeliest first
};

// Runs `work`, and blames `field` for any error that does not name one yet.
template <class Work>
auto inField(const std::string& field, const Work& work) {
  try {
    return work();
  } catch (ScenarioError& error) {
    if (error.field.empty()) error.field = field;
    throw;
  }
}

// A number for a message, to the given significant digits.
std::string roughly(double value, int digits = 6);

}  // namespace la

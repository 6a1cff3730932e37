#include "analysis/registry/registry.hpp"

#include "language/suggest.hpp"
#include "language/unicode.hpp"
#include "language/warnings.hpp"

namespace la {

Begun beginAnalysis(std::string_view kind, std::string_view scenario, std::string_view options,
                    ScenarioReader& reader, SystemCache& systems, std::span<const Vector> attached) {
  std::vector<std::string> names;
  for (const Analysis* analysis : kAnalyses) {
    if (analysis->name == kind) {
      const Scenario read = reader.read(scenario);
      const std::size_t count = read.model->coordinates.size();
      if (analysis->mostCoordinates && count > *analysis->mostCoordinates) {
        throw ScenarioError("model.coordinates", "there are " + std::to_string(count) +
                                                     " coordinates, and the limit for " + std::string(kind) +
                                                     " is " + std::to_string(*analysis->mostCoordinates));
      }
      const FormulaWarnings ofOptions;
      Begun begun =
          analysis->begin({scenario, read, Options(options, analysis->options, attached), reader, systems});
      begun.result = [plain = std::move(begun.result), more = ofOptions.list()] {
        return plain().warning(more);
      };
      return begun;
    }
    names.emplace_back(analysis->name);
  }
  throw ScenarioError(
      "kind", inQuotes(std::string(kind)) + " is not an analysis" + suggestion(kind, names, "analyses"));
}

Begun finishedWith(Datum result) {
  return {nullptr, [kept = std::move(result)] { return kept; }};
}

}  // namespace la

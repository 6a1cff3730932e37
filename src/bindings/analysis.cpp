#include "analysis/registry/description.hpp"
#include "analysis/registry/registry.hpp"
#include "bindings/bind.hpp"
#include "bindings/job.hpp"

namespace la {
namespace {

using emscripten::val;

std::shared_ptr<Begun> beginJob(const std::string& kind, const std::string& scenario,
                                const std::string& options, const val& columns) {
  std::vector<Vector> attached;
  for (const val& column : emscripten::vecFromJSArray<val>(columns)) attached.push_back(fromNumbers(column));
  return std::make_shared<Begun>(
      beginAnalysis(kind, scenario, options, caches().reader, caches().systems, attached));
}

val formatTables() { return fromDatum(describeFormat()); }

EMSCRIPTEN_BINDINGS(analysis) {
  bindFunction<&beginJob>("beginJob");
  bindFunction<&formatTables>("formatTables");
}

}  // namespace
}  // namespace la

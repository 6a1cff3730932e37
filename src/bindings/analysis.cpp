#include "analysis/registry/description.hpp"
#include "analysis/registry/registry.hpp"
#include "bindings/bind.hpp"
#include "bindings/job.hpp"

namespace la {
namespace {

using emscripten::val;

std::shared_ptr<Begun> beginJob(const std::string& kind, const std::string& scenario,
                                const std::string& options) {
  return std::make_shared<Begun>(beginAnalysis(kind, scenario, options, caches().reader, caches().systems));
}

val formatTables() { return fromDatum(describeFormat()); }

EMSCRIPTEN_BINDINGS(analysis) {
  bindFunction<&beginJob>("beginJob");
  bindFunction<&formatTables>("formatTables");
}

}  // namespace
}  // namespace la

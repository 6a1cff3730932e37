#include "analysis/swings.hpp"
#include "analysis/registry/whole.hpp"

namespace la {
namespace {

constexpr std::array kSwingsKeys{
    format::whole("count", "How many swings").within(1, 1'000'000).required().titled("Swings"),
    format::name("coordinate", "What swings; by default theta, or else the first coordinate")
        .titled("Coordinate"),
};

Task<Datum> timeSwings(Task<Swings> timing, std::string name) {
  const auto [turns, warnings] = co_await timing;
  co_return Datum::object()
      .with("time", turns.back() - turns.front())
      .with("coordinate", name)
      .with("turns", Datum::list(turns))
      .with("warnings", Datum::list(warnings));
}

Begun beginSwings(const AnalysisRequest& request) {
  const Options& options = request.options;
  const Model& model = *request.scenario.model;
  const std::size_t count = options.whole("count");
  std::string name = options["coordinate"].text();
  if (name.empty()) name = defaultSwinger(model);
  const Expr quantity = readColumn(options["coordinate"], name, model);
  return beginWhole([=, scenario = request.scenario, systems = &request.systems](double& progress) {
    return timeSwings(findTurns(scenario, *systems, name, quantity, count, progress), name);
  });
}

}  // namespace

constexpr Analysis kSwingsAnalysis{
    "swings", "Time a number of full swings, there and back", {kSwingsKeys, "SwingsOptions"}, beginSwings};

}  // namespace la

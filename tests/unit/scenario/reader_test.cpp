#include "scenario/reader.hpp"

#include <cmath>

#include "integrate/methods.hpp"
#include "models/catalogue.hpp"
#include "models/support.hpp"
#include "refusal.hpp"
#include "scenario/formula.hpp"

namespace la {
namespace {

// n free particles, started by a name that is not part of the state.
Model beads(const std::vector<double>& structure) {
  Model model;
  model.addParameter({"n"}, 2);
  model.function = model.constant(0);
  for (int i = 0; i < (structure.empty() ? 2 : structure[0]); ++i) {
    model.function += square(model.addCoordinate({"x" + std::to_string(i)}).velocity);
  }
  model.addStartName({"spread"}, 7);
  model.completeDynamics();
  return model;
}

std::string pendulum(const std::string& keys = "") {
  return R"({"model": "elastic-pendulum", )" + keys + "}";
}

std::string ball(const std::string& keys = "") {
  return R"json({"model": {"coordinates": ["θ"], "parameters": {"k": 4, "e": "k/8"}, "definitions": {"ω": "sqrt(k)", "y": "2θ"},
    "lagrangian": "θ'^2 - k θ^2", "contacts": [{"name": "left wall", "gap": "θ + 1", "restitution": "e"}]}, )json" +
         keys + "}";
}

double valueOf(const Scenario& scenario, const char* formula) {
  return evaluate(parseColumn(*scenario.model, formula), scenario.parameters);
}

class Reader : public testing::Test {
 protected:
  testing::AssertionResult refused(const std::string& text, const std::string& field,
                                   const std::string& part) {
    return refuses([&] { reader_.read(text); }, field, part);
  }

  ScenarioReader reader_{{elasticPendulum(), {"beads", "Beads", {"n"}, beads}}};
};

TEST_F(Reader, GivesABuiltInItsDefaults) {
  const Scenario scenario = reader_.read(pendulum());
  EXPECT_EQ(scenario.model->name, "elastic-pendulum");
  EXPECT_EQ(valueOf(scenario, "k"), 100);
  EXPECT_EQ(scenario.duration, 10);
  ASSERT_EQ(scenario.initial.size(), 4U);
  EXPECT_EQ(scenario.initial[1].value, 0.4);
  EXPECT_TRUE(reader_.read(pendulum(R"("initial": {})")).initial.empty());
}

TEST_F(Reader, TheElasticPendulumHasTheEnergyOfAPointMassOnASpring) {
  const Scenario scenario = reader_.read(pendulum(R"("parameters": {"m": 2, "l0": 1.5})"));
  Snapshot snapshot = scenario.parameters;
  double next = 0.3;
  for (const Expr symbol : scenario.model->state()) snapshot[symbol] = next += 0.2;
  const char* cartesian = "m/2*(((l0 + x) sin(θ))'^2 + ((l0 + x) cos(θ))'^2) - m g (l0 + x) cos(θ) + k x^2/2";
  EXPECT_NEAR(evaluate(scenario.model->energy(), snapshot),
              evaluate(parseColumn(*scenario.model, cartesian), snapshot), 1e-12);
}

TEST_F(Reader, ResolvesNumbersFromParameters) {
  EXPECT_EQ(valueOf(reader_.read(pendulum(R"("parameters": {"k": "3 m g", "m": "g/5", "g": "10"})")), "k"),
            60);
  const Scenario scenario = reader_.read(ball(R"("parameters": {"k": 1}, "duration": "2π/ω")"));
  EXPECT_EQ(valueOf(scenario, "e"), 0.125);
  EXPECT_EQ(scenario.duration, 2 * kPi);
}

TEST_F(Reader, RefusesBadParameters) {
  EXPECT_TRUE(refused(pendulum(R"("parameters": {"L0": 1})"), "parameters.L0", "mean l0?"));
  EXPECT_TRUE(refused(pendulum(R"("parameters": {"theta": 1})"), "parameters.theta", "belongs in initial"));
  EXPECT_TRUE(refused(pendulum(R"("parameters": {"m": 0})"), "parameters.m", "m must be positive"));
  EXPECT_TRUE(refused(pendulum(R"("parameters": {"m": null})"), "parameters.m", "not null"));
  EXPECT_TRUE(refused(pendulum(R"("parameters": {"g": "9,81"})"), "parameters.g", "9.81"));
  EXPECT_TRUE(refused(pendulum(R"("parameters": {"g": 0, "k": "1/g"})"), "parameters.k", "zero"));
  EXPECT_TRUE(refused(ball(R"("parameters": {"k": "e"})"), "parameters.k", "k → e → k"));
  EXPECT_TRUE(refused(ball(R"("parameters": {"k": 9})"), "model.contacts[0].restitution", "from 0 to 1"));
}

TEST_F(Reader, RebuildsOnlyForAStructuralParameter) {
  EXPECT_EQ(reader_.read(R"({"model": "beads", "parameters": {"n": 2}})").model,
            reader_.read(R"({"model": "beads"})").model);
  EXPECT_EQ(reader_.read(R"({"model": "beads", "parameters": {"n": "1 + 2"}})").model->coordinates.size(),
            3U);
  EXPECT_TRUE(refused(R"({"model": "beads", "parameters": {"n": 2.5}})", "parameters.n", "whole"));
}

TEST_F(Reader, NewValuesLeaveTheCachedModelAsItIs) {
  const auto model = reader_.read(ball(R"("initial": {"θ": "20°"})")).model;
  const std::size_t size = model->graph->size();
  const Scenario next = reader_.read(
      ball(R"json("parameters": {"k": "2^2"}, "initial": {"θ": "sin(ω/7)"}, "duration": "k/3")json"));
  EXPECT_EQ(next.model, model);
  EXPECT_EQ(model->graph->size(), size);
  EXPECT_DOUBLE_EQ(next.initial[0].value, std::sin(2.0 / 7));
}

TEST_F(Reader, DropsAModelThatHasGrownOrBeenUnused) {
  const auto model = reader_.read(ball()).model;
  parseColumn(*model, "energy");
  EXPECT_EQ(reader_.read(ball()).model, model);
  for (int i = 0; i < 25'000; ++i) model->graph->constant(i);
  const auto rebuilt = reader_.read(ball()).model;
  EXPECT_NE(rebuilt, model);
  for (int n = 1; n < 20; ++n)
    reader_.read(R"({"model": "beads", "parameters": {"n": )" + std::to_string(n) + "}}");
  EXPECT_EQ(rebuilt.use_count(), 1);
}

TEST_F(Reader, ReadsStartsByAnyVaryingName) {
  const Scenario scenario = reader_.read(ball(R"("initial": {"p_θ": "k y", "y": 1})"));
  EXPECT_EQ(scenario.initial[0].key, parseColumn(*scenario.model, "2 theta_dot"));
  EXPECT_EQ(scenario.initial[0].formula, parseColumn(*scenario.model, "2 k theta"));
  const Scenario spread = reader_.read(R"({"model": "beads", "initial": {"x0": "spread"}})");
  EXPECT_EQ(spread.initial[0].formula, spread.model->startNames[0].symbol);

  EXPECT_TRUE(refused(ball(R"("initial": {"thetadot": 1})"), "initial.thetadot", "mean theta_dot?"));
  EXPECT_TRUE(refused(ball(R"("initial": {"k": 1})"), "initial.k", "belongs in parameters"));
  EXPECT_TRUE(refused(ball(R"("initial": {"ω": 1})"), "initial.ω", "cannot set the start"));
  EXPECT_TRUE(refused(ball(R"("initial": {"θ": "θ'", "θ'": "θ"})"), "initial.θ", "circular"));
}

TEST_F(Reader, ReadsEvents) {
  const Scenario scenario = reader_.read(ball(
      R"("events": [{"when": "θ = 0.5", "direction": "down", "stop": "true"}, {"when": "left wall.rest"}])"));
  EXPECT_EQ(scenario.events[0].when, parseColumn(*scenario.model, "theta - 0.5"));
  EXPECT_EQ(scenario.events[0].direction, Direction::down);
  EXPECT_TRUE(scenario.events[0].stop);
  EXPECT_EQ(scenario.events[1].kind, EventKind::rest);
  EXPECT_EQ(scenario.events[1].name, "left wall");
  EXPECT_EQ(parseColumn(*scenario.model, "left wall_force"), scenario.model->contacts[0].force);

  EXPECT_TRUE(refused(ball(R"("events": [{"when": "left wal.rest"}])"), "events[0].when", "mean left wall?"));
  EXPECT_TRUE(
      refused(ball(R"("events": [{"when": "left wall.impacts"}])"), "events[0].when", "mean impact?"));
  EXPECT_TRUE(refused(ball(R"("events": [{"when": "θ'''"}])"), "events[0].when", "time derivatives"));
  EXPECT_TRUE(refused(ball(R"("events": [{"when": "k"}])"), "events[0].when", "never changes"));
}

TEST_F(Reader, ReadsTheSolver) {
  EXPECT_EQ(reader_.read(pendulum(R"("solver": {"method": "radau"})")).solver.tolerance, 1e-9);
  const Scenario fixed =
      reader_.read(pendulum(R"("solver": {"method": "rk4", "step": "1/100", "tolerance": 1e-6})"));
  EXPECT_EQ(ofMethod<&MethodEntry::name>(fixed.solver.method), "rk4");
  EXPECT_EQ(fixed.solver.step, 0.01);
  EXPECT_EQ(fixed.warnings.size(), 1U);
  EXPECT_TRUE(refused(pendulum(R"("solver": {"method": "euler"})"), "solver.step", "fixed size"));
  EXPECT_TRUE(refused(pendulum(R"("solver": {"step": 0.1})"), "solver.step", "own steps"));
  EXPECT_TRUE(refused(pendulum(R"("solver": {"method": "RK4"})"), "solver.method", "mean rk4?"));
  EXPECT_TRUE(refused(pendulum(R"("solver": {"tolerance": 0})"), "solver.tolerance", "from 1e-20"));
}

TEST_F(Reader, ChecksTheOutline) {
  EXPECT_TRUE(refused(pendulum(R"("novelty": 1, "version": 2)"), "version", "newer"));
  EXPECT_TRUE(refused(pendulum(R"("Duration": 1)"), "Duration", "mean duration?"));
  EXPECT_TRUE(refused(pendulum(R"("duration": -1)"), "duration", "positive"));
  EXPECT_TRUE(refused(pendulum(R"("duration": null)"), "duration", "not null"));
  EXPECT_TRUE(refused(pendulum(R"("duration": "x")"), "duration", "only parameters"));
  EXPECT_TRUE(refused(R"({"model": "elastic_pendulum"})", "model", "mean elastic-pendulum?"));
  EXPECT_TRUE(refused(R"({"lagrangian": "x"})", "lagrangian", "inside the model"));
  EXPECT_TRUE(refused("{}", "model", "missing"));
  EXPECT_TRUE(refused("[]", "", "JSON object"));
  EXPECT_EQ(reader_.read(pendulum(R"("description": "$\theta$")")).warnings.size(), 1U);
}

TEST_F(Reader, NormalizesToPlainJson) {
  EXPECT_EQ(
      reader_.normalize(
          pendulum(
              R"("initial": {"θ": "0.5", "x": "l0/2"}, "view": {"Any": ["1"]}, "events": [{"when": "x", "stop": "false"}],)"),
          ""),
      R"({"model":"elastic-pendulum","initial":{"theta":0.5,"x":"l0/2"},"view":{"Any":["1"]},"events":[{"when":"x","stop":false}]})");
}

TEST_F(Reader, OverridesChangeOnlyWhatTheyName) {
  EXPECT_EQ(
      reader_.normalize(pendulum(), R"({"set": {"θ": 1, "k": "5", "duration": 3}})"),
      R"({"model":"elastic-pendulum","initial":{"x":0.15,"theta":1,"x_dot":0.0,"theta_dot":0.0},"parameters":{"k":5.0},"duration":3})");
  EXPECT_EQ(reader_.normalize(pendulum(R"("initial": {"θ": 1}, "parameters": {"m": -1})"),
                              R"({"initial": {"theta": 2}, "parameters": {"m": 1}})"),
            R"({"model":"elastic-pendulum","initial":{"theta":2},"parameters":{"m":1}})");
  EXPECT_EQ(reader_.normalize(pendulum(R"("solver": {"method": "rk4", "step": 0.1})"),
                              R"({"set": {"solver.method": "dop853"}})"),
            R"({"model":"elastic-pendulum","solver":{"method":"dop853"}})");
  EXPECT_TRUE(refuses([&] { reader_.normalize(pendulum(), R"({"set": {"tolerance": 1}})"); }, "",
                      "mean solver.tolerance?"));
  EXPECT_TRUE(refuses([&] { reader_.normalize(pendulum(), R"({"set": {"thet": 1}})"); }, "", "mean theta?"));
}

}  // namespace
}  // namespace la

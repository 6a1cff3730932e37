#include "scenario/typed_model.hpp"

#include "refusal.hpp"
#include "scenario/formula.hpp"
#include "scenario/reader.hpp"

namespace la {
namespace {

std::shared_ptr<const Model> modelOf(const std::string& keys) {
  return ScenarioReader({}).read(R"({"model": {)" + keys + "}}").model;
}

std::string particle(const std::string& keys) {
  return R"("coordinates": ["x", "y"], "lagrangian": "x'^2 + y'^2", )" + keys;
}

testing::AssertionResult refused(const std::string& keys, const std::string& field, const std::string& part) {
  return refuses([&] { modelOf(keys); }, field, part);
}

TEST(TypedModel, ReadsEveryKey) {
  const auto model = modelOf(R"json(
    "coordinates": [{"name": "θ", "unit": "rad", "min": "-pi", "max": "2 ℓ"}, "y"],
    "parameters": {"μ": "l/4", "l": {"value": "2", "max": "10 mu", "label": "Length"}},
    "definitions": {"twice": "2 load", "load": "rod_lambda + floor_force", "h": {"formula": "l u", "unit": "m"}, "u": "theta"},
    "lagrangian": "h'^2 + y'^2", "forces": {"theta": "cos(t)"}, "dissipation": "mu y'^2",
    "velocity_constraints": ["y' = θ'"], "constraints": [{"name": "rod", "equation": "y = h"}],
    "contacts": [{"name": "floor", "gap": "y + 1", "restitution": "mu"}])json");
  const auto column = [&](const char* text) { return parseColumn(*model, text); };
  EXPECT_EQ(model->function, column("l^2 theta_dot^2 + y_dot^2"));
  EXPECT_EQ(model->coordinates[0].force, column("cos(t)"));
  EXPECT_EQ(model->dissipation, column("μ y_dot^2"));
  EXPECT_EQ(model->constraints[0].residual, column("y - l θ"));
  EXPECT_FALSE(model->constraints[1].holonomic);
  EXPECT_EQ(model->contacts[0].restitution, column("mu"));
  EXPECT_EQ(column("twice"), column("2 lambda1 + 2 floor_force"));
  EXPECT_EQ(model->coordinates[0].quantity.max, 4);
  EXPECT_EQ(model->parameters[1].quantity.max, 5);
  EXPECT_EQ(model->definitions[0].quantity.name, "twice");
  EXPECT_EQ(model->definitions[2].quantity.unit, "m");
}

TEST(TypedModel, LetsItsOwnNamesHideColumns) {
  const auto model = modelOf(
      R"("coordinates": ["x"], "definitions": {"potential": "x^4", "a": "x_ddot"}, "lagrangian": "x'^2 - potential")");
  EXPECT_EQ(model->function, parseColumn(*model, "x'^2 - x^4"));
}

TEST(TypedModel, OrdersALongChainOfDefinitions) {
  std::string chain;
  for (int i = 5000; i > 0; --i)
    chain += "\"d" + std::to_string(i) + "\": \"d" + std::to_string(i - 1) + " + 1\", ";
  const auto model = modelOf(particle(R"("definitions": {)" + chain + R"("d0": "x"})"));
  EXPECT_EQ(parseColumn(*model, "d5000"), parseColumn(*model, "x + 5000"));
}

TEST(TypedModel, NamesACycleInFull) {
  EXPECT_TRUE(refused(particle(R"("definitions": {"z": "a", "a": "b'", "b": "c + x", "c": "a"})"),
                      "model.definitions.a", ": a → b → c → a"));
  EXPECT_TRUE(refused(particle(R"("parameters": {"k": "2k"})"), "model.parameters.k", "k → k"));
}

TEST(TypedModel, KeepsOutputsOutOfTheDynamics) {
  EXPECT_TRUE(refused(particle(R"("definitions": {"a": "b", "b": "energy"}, "forces": {"x": "a"})"),
                      "model.forces.x", "a uses energy"));
  EXPECT_TRUE(
      refused(particle(R"("definitions": {"a": "x''"}, "dissipation": "a")"), "model.dissipation", "x_ddot"));
  EXPECT_TRUE(refused(particle(R"("definitions": {"a": "enrgy"})"), "model.definitions.a", "mean energy?"));
}

TEST(TypedModel, RefusesReservedAndRepeatedNames) {
  EXPECT_TRUE(refused(particle(R"("parameters": {"t": 1})"), "model.parameters.t", "reserved"));
  EXPECT_TRUE(refused(particle(R"("parameters": {"π": 3})"), "model.parameters.π", "reserved"));
  EXPECT_TRUE(refused(particle(R"("definitions": {"v_dot": 1})"), "model.definitions.v_dot", "reserved"));
  EXPECT_TRUE(
      refused(particle(R"("definitions": {"x": 1})"), "model.definitions.x", "both a coordinate and"));
  EXPECT_TRUE(refused(particle(R"("parameters": {"mu": 1, "μ": 2})"), "model.parameters.μ", "twice"));
  EXPECT_TRUE(refused(particle(R"("parameters": {"2a": 1})"), "model.parameters.2a", "not a name"));
  EXPECT_TRUE(refused(R"("coordinates": ["x"], "hamiltonian": "p_x^2", "definitions": {"p_x": 1})",
                      "model.definitions.p_x", "momentum"));
}

TEST(TypedModel, IgnoresNoKey) {
  EXPECT_TRUE(refused(particle(R"("velocityConstraints": [])"), "model.velocityConstraints",
                      "mean velocity_constraints?"));
  EXPECT_TRUE(
      refused(particle(R"("parameters": {"k": {"valeu": 1}})"), "model.parameters.k.valeu", "mean value?"));
  EXPECT_TRUE(
      refused(particle(R"("contacts": [{"name": "a", "Gap": "x"}])"), "model.contacts[0].Gap", "mean gap?"));
  EXPECT_TRUE(refused(particle(R"("forces": {"X": 1})"), "model.forces.X", "mean x?"));
  EXPECT_TRUE(refused(particle(R"("initial": {})"), "model.initial", "next to model"));
  EXPECT_TRUE(refused(particle(R"("hamiltonian": "x")"), "model.hamiltonian", "not both"));
  EXPECT_TRUE(refused(particle(R"("constraints": "x = y")"), "model.constraints", "a list"));
}

TEST(TypedModel, NamesItsLimits) {
  std::string coordinates = R"("q0")";
  for (int i = 1; i <= 1000; ++i) coordinates += ", \"q" + std::to_string(i) + '"';
  EXPECT_TRUE(refused(R"("lagrangian": "0", "coordinates": [)" + coordinates + "]", "model.coordinates",
                      "limit is 1000"));
  const std::string many = "[" + coordinates + "]";
  EXPECT_TRUE(refused(particle(R"("constraints": )" + many + R"(, "contacts": )" + many), "model.contacts",
                      "limit is 2000"));
}

}  // namespace
}  // namespace la

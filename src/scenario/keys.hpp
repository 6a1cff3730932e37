#pragma once

// Every key of a scenario. The reader allows these and no others, and the build makes the JSON Schema, the
// TypeScript types and the editor's lists from them.

#include "integrate/methods.hpp"
#include "scenario/key.hpp"
#include "scenario/scenario.hpp"

namespace la::format {

constexpr double kVersion = 1;

// The parts of a typed model.

inline constexpr std::array kNamingKeys{
    text("unit", "Such as N/m. Values are converted to it, and formulas are checked against it"),
    text("label", "Shown beside the name"),
};
inline constexpr auto kDisplayKeys = joinTables(kNamingKeys, std::array{
                                                                 amount("min", "The slider's low end"),
                                                                 amount("max", "The slider's high end"),
                                                             });
inline constexpr Record kDisplay{kDisplayKeys, "Display",
                                 "How a value is shown. The bounds are a slider's only"};

inline constexpr auto kCoordinateKeys =
    joinTables(std::array{name("name", "As in formulas. q[1..N] is a family").required(),
                          whole("size", "Makes it a vector").within(1, 3)},
               kDisplayKeys);
inline constexpr Record kCoordinate{.keys = kCoordinateKeys, .main = "name", .shortens = true};

inline constexpr auto kParameterKeys =
    joinTables(std::array{value("value", "Its default").required()}, kDisplayKeys);
inline constexpr Record kParameter{.keys = kParameterKeys, .main = "value", .shortens = true};

inline constexpr auto kDefinitionKeys =
    joinTables(std::array{value("formula", "What the name stands for").required()}, kNamingKeys);
inline constexpr Record kDefinition{.keys = kDefinitionKeys, .main = "formula", .shortens = true};

inline constexpr Key kFor =
    text("for", "Repeats it over a range, such as i=1..N. Its name may then be hit[i]");

inline constexpr std::array kEquationKeys{
    text("name", "Its multiplier is then the column NAME_lambda"),
    formula("equation", "lhs = rhs, or a formula meant to be 0").required(),
    formula("while", "It holds only while this condition does"),
    kFor,
};
inline constexpr Record kEquation{
    .keys = kEquationKeys, .type = "Equation", .main = "equation", .shortens = true};

inline constexpr std::array kMotionEquationKeys{
    formula("equation", "lhs = rhs, linear in the highest derivatives").required(),
    text("for", "Repeats it over a range, such as i=1..N"),
};
inline constexpr Record kMotionEquation{.keys = kMotionEquationKeys, .main = "equation", .shortens = true};

inline constexpr std::array kContactKeys{
    text("name", "Names its events, and the column NAME_force").required(),
    formula("gap", "Stays at or above 0").required(),
    amount("restitution", "From 0 to 1").byDefault(1),
    kFor,
};
inline constexpr Record kContact{.keys = kContactKeys, .main = "gap"};

inline constexpr std::array kFrictionKeys{
    text("name", "Names its events, and the columns NAME_friction, NAME_slip and NAME_work").required(),
    value("slip", "The sliding velocity: a number, or a vector for friction in a plane").required(),
    amount("normal", "The load: a formula, a multiple of CONTACT_force, or abs of a multiple of NAME_lambda")
        .required(),
    amount("kinetic", "The coefficient while it slides").required(),
    amount("static", "The coefficient while it sticks. By default the kinetic one, and never less"),
    kFor,
};
inline constexpr Record kFriction{.keys = kFrictionKeys, .main = "slip"};

inline constexpr Key kRadius = amount("radius", "Of its circle").required();
inline constexpr Key kHollow = flag("hollow", "Makes it a container with a thin wall");
inline constexpr std::array kRodKeys{amount("length", "Along x").required()};
inline constexpr std::array kDiskKeys{kRadius, kHollow};
inline constexpr std::array kBoxKeys{amount("width", "Along x").required(),
                                     amount("height", "Along y").required(), kHollow};
inline constexpr std::array kPolygonKeys{value("points", "Its corners. It must be convex").required(),
                                         kHollow};
inline constexpr std::array kEllipseKeys{amount("a", "The semi-axis along x").required(),
                                         amount("b", "The semi-axis along y").required()};
inline constexpr std::array kGroundKeys{amount("height", "In the plane, a formula of s").byDefault(0)};
inline constexpr std::array kSphereKeys{kRadius};
inline constexpr std::array kCylinderKeys{kRadius, amount("length", "Along z").required()};
inline constexpr std::array kCuboidKeys{value("size", "Its three sides").required()};

// Those of space come last, from the sphere on.
inline constexpr std::array kSolidTypes{
    word("point", Solid::Type::point, "Point"),
    word("rod", Solid::Type::rod, "Rod", kRodKeys),
    word("disk", Solid::Type::disk, "Disk", kDiskKeys),
    word("box", Solid::Type::box, "Box", kBoxKeys),
    word("polygon", Solid::Type::polygon, "Polygon", kPolygonKeys),
    word("ellipse", Solid::Type::ellipse, "Ellipse", kEllipseKeys),
    word("ground", Solid::Type::ground, "Ground", kGroundKeys),
    word("sphere", Solid::Type::sphere, "Sphere", kSphereKeys),
    word("cylinder", Solid::Type::cylinder, "Cylinder", kCylinderKeys),
    word("cone", Solid::Type::cone, "Cone", kCylinderKeys),
    word("cuboid", Solid::Type::cuboid, "Cuboid", kCuboidKeys),
};
inline constexpr std::array kSolidKeys{
    choice("type", kSolidTypes, "Of the shape").required(),
    value("at", "Its centre, in the body's own axes"),
};
inline constexpr Record kSolid{.keys = kSolidKeys, .type = "BodyShape", .main = "type"};

inline constexpr std::array kBodyKeys{
    name("name", "Its centre in formulas, and NAME(a, b) its own point").required(),
    amount("mass", "Without it the body is fixed, or moved by formulas"),
    value("at", "Its centre of mass. With a mass and without this, it is free"),
    amount("angle", "Its turn in the plane"),
    value("turns", "In space: turns about its own axes, each an axis and an angle"),
    text("on", "The body in whose axes it is placed"),
    value("inertia", "About its centre. By default that of the uniform shape"),
    record("shape", kSolid, "In its own axes").oneOrList(),
    kFor,
};
inline constexpr Record kBody{.keys = kBodyKeys, .main = "name"};

inline constexpr std::array kCollisionKeys{
    text("between", "The names of two bodies").pair().required(),
    text("name", "Names its events, and the column NAME_force. By default A_B"),
    amount("restitution", "From 0 to 1").byDefault(1),
    amount("kinetic", "The coefficient of friction while it slides").byDefault(0),
    amount("static", "The coefficient while it sticks. By default the kinetic one, and never less"),
    kFor,
};
inline constexpr Record kCollision{.keys = kCollisionKeys, .main = "between"};

inline constexpr std::array kFigureKeys{
    Key{"shapes", Kind::shape, "What is drawn"}.list(),
    text("title", "Shown over it"),
    text("axes", "The names of its axes").list(),
    flag("stretch", "Gives each axis its own scale"),
    Key{"window", Kind::point, "Two opposite corners to show"}.pair(),
};
inline constexpr Record kFigure{.keys = kFigureKeys, .main = "shapes", .shortens = true};

inline constexpr auto kSceneKeys =
    joinTables(kFigureKeys, std::array{
                                text("follow", "The body that the camera follows"),
                                record("inset", kFigure, "A second, plane figure"),
                            });
inline constexpr Record kScene{.keys = kSceneKeys, .main = "shapes", .shortens = true};

inline constexpr std::array kModelKeys{
    record("coordinates", kCoordinate, "The generalised coordinates").list(),
    record("states", kCoordinate, "Quantities of first order, each with an equation").list(),
    record("parameters", kParameter, "Constants, each with a slider").byName(),
    record("definitions", kDefinition, "Named formulas, in any order. Each is also an output column")
        .byName(),
    formula("lagrangian", "A function of the coordinates, their velocities and t"),
    formula("hamiltonian", "Instead of a Lagrangian. The momentum of x is p_x"),
    record("equations", kMotionEquation,
           "One for each state and, without a Lagrangian or Hamiltonian, for each coordinate")
        .list(),
    value("forces", "Forces, by the coordinate or the defined position that they act on").byName(),
    amount("dissipation", "Rayleigh's function"),
    record("constraints", kEquation, "In the coordinates and t").list(),
    record("velocity_constraints", kEquation, "Linear in the velocities").list(),
    record("contacts", kContact, "Gaps that cannot turn negative, with their impacts").list(),
    record("friction", kFriction, "Coulomb's, which sticks").list(),
    record("bodies", kBody, "Rigid bodies, which add their energies and draw themselves").list(),
    value("gravity", "On bodies: downwards, or a vector"),
    record("collisions", kCollision, "The pairs of bodies that collide").list(),
    record("scene", kScene, "How it is drawn"),
};
inline constexpr Record kModel{kModelKeys, "TypedModel"};

// Events.

inline constexpr std::array kDirections{
    word("up", Direction::up, "Upwards"),
    word("down", Direction::down, "Downwards"),
    word("both", Direction::both, "Either way"),
};
inline constexpr Key kDirection =
    choice("direction", kDirections, "Which crossings count").typed("Direction").titled("Crossing");

inline constexpr std::array kEventKeys{
    text("name", "By default its formula, or its contact's name"),
    formula("when",
            "A formula whose zero is sought, CONTACT.impact, .rest or .release, or FRICTION.stick or .slip")
        .required(),
    kDirection.byDefault(Direction::both),
    formula("if", "It counts only where this condition holds"),
    flag("once", "Whether it counts only the first time"),
    value("set", "New values of coordinates, velocities, states or parameters").byName(),
    flag("stop", "Whether the run ends there"),
    kFor,
};
inline constexpr Record kEvent{.keys = kEventKeys, .type = "NamedEvent", .main = "when"};

// The solver.

inline constexpr auto kMethodChoices = [] {
  std::array<Choice, kMethods.size()> choices{};
  for (std::size_t i = 0; i < choices.size(); ++i)
    choices[i] = {kMethods[i].name, static_cast<int>(i), kMethods[i].title, kMethods[i].help};
  return choices;
}();

inline constexpr std::array kStabilizations{
    word("projection", Stabilization::projection, "Projection"),
    word("baumgarte", Stabilization::baumgarte, "Baumgarte"),
    word("none", Stabilization::none, "None"),
};

inline constexpr std::array kSolverKeys{
    choice("method", kMethodChoices, "Of integration")
        .byDefault(SolverOptions{}.method)
        .typed("Method")
        .titled("Method"),
    amount("tolerance", "A step's relative error, for a method that chooses its own steps")
        .titled("Tolerance"),
    amount("step", "The size of a step, for a method with fixed steps").in("s").titled("Step"),
    choice("stabilization", kStabilizations, "Of constraints")
        .byDefault(SolverOptions{}.stabilization)
        .titled("Stabilisation"),
    amount("alpha", "Baumgarte's rate").in("1/s").byDefault(SolverOptions{}.alpha).titled("Rate α"),
};
inline constexpr Record kSolver{kSolverKeys, "Solver"};

// The whole.

inline constexpr std::array kAnswerKeys{
    formula("formula", "A question, such as at(landing, x) or highest(y) - initial(y)").required(),
    text("unit", "That of the formula's value, which is not converted"),
    kNamingKeys[1],
};
inline constexpr Record kAnswer{.keys = kAnswerKeys, .main = "formula", .shortens = true};

inline constexpr std::array kScenarioKeys{
    whole("version", "Of the format").within(1, static_cast<std::size_t>(kVersion)),
    text("title", "Plain text"),
    text("description", "Plain text, with $TeX$"),
    Key{.name = "model",
        .kind = Kind::model,
        .help = "A built-in system's name, or a typed model",
        .record = &kModel}
        .required(),
    value("parameters", "Values by name. Any number may be a formula of the parameters").byName(),
    value("initial", "The start. An omitted value begins as 0").byName(),
    amount("duration", "How long it runs").in("s").byDefault(kDefaultDuration),
    record("events", kEvent, "Moments to locate exactly").list(),
    record("solver", kSolver, "How the motion is computed"),
    record("answers", kAnswer, "Questions by name, each taken over the whole run").byName(),
    Key{"view", Kind::open, "What the page shows. It never changes the motion"},
    text("$schema", "The address of the JSON Schema, for editors"),
};
inline constexpr Record kScenario{kScenarioKeys, "Scenario"};

inline constexpr std::array kOverrideKeys{
    value("parameters", "New values of parameters").byName(),
    value("initial", "New start values").byName(),
    value("set", "By bare name: a parameter, a start name, duration or solver.KEY").byName(),
};
inline constexpr Record kOverrides{kOverrideKeys, "Overrides",
                                   "Changes on top of a scenario. Each changes only the value that it names"};

}  // namespace la::format

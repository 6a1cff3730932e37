#include "language/parser.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include "expr/error.hpp"
#include "language/names.hpp"
#include "mechanics/model.hpp"
#include "scenario/formula.hpp"

namespace la {
namespace {

constexpr double kPi = std::numbers::pi;

std::string repeated(const std::string& piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

class Parser : public testing::Test {
 protected:
  Parser() {
    for (const char* name : {"x", "y", "theta", "theta1"}) model_.addCoordinate({name});
    for (const char* name : {"m", "g", "l", "omega", "phi", "sec", "höhe"}) model_.addParameter({name}, 0.0);
    model_.addDefinition({"U"}, parse("m g x^2"));
  }

  Expr parse(const std::string& text) { return parseFormula(text, scopeOf(model_)); }

  void expectValues(const std::map<std::string, double>& cases) {
    const std::map<std::string, double> values{
        {"x", 3},         {"y", -4},         {"theta", 0.5}, {"theta1", 0.25}, {"x_dot", 2}, {"y_dot", 7},
        {"theta_dot", 5}, {"theta1_dot", 6}, {"x_ddot", 11}, {"m", 2},         {"g", 10},    {"l", 0.5},
        {"omega", 8},     {"phi", 9},        {"sec", 60},    {"höhe", 12}};
    Snapshot snapshot(*model_.graph);
    for (const auto& [name, value] : values) snapshot[model_.find(name)] = value;
    for (const auto& [text, value] : cases)
      EXPECT_NEAR(evaluate(parse(text), snapshot), value, 1e-14 * std::abs(value)) << text;
  }

  ScenarioError errorOf(const std::string& text) {
    try {
      parse(text);
    } catch (const ScenarioError& error) {
      return error;
    }
    return {"", "no error"};
  }

  void expectMessages(const std::map<std::string, std::string>& cases) {
    for (const auto& [text, part] : cases) {
      const ScenarioError error = errorOf(text);
      EXPECT_NE(std::string(error.what()).find(part), std::string::npos)
          << text.substr(0, 40) << ": " << error.what();
      EXPECT_TRUE(error.span && error.formula == text) << text.substr(0, 40);
    }
  }

  Model model_;
};

TEST_F(Parser, FollowsPrecedence) {
  expectValues({{"-x^2", -9},          {"2^3^2", 512},       {"2^-1", 0.5},     {"x**2", 9},
                {"(-x)^3", -27},       {"x - -y", -1},       {"12/m/x", 2},     {"x^2y", -36},
                {"-1/2 m", -1},        {"1/2 m x_dot^2", 4}, {"1/2(x + 1)", 2}, {"2x", 6},
                {"2e3", 2000},         {"2e−3", 0.002},      {".5 + 5.", 5.5},  {"l(1 - x)^2", 2},
                {"(x + 1)(x - 1)", 8}, {"m(x)", 6},          {"x(1 + y)", -9},  {"x/2*m", 3}});
}

TEST_F(Parser, ReadsWhatPeopleType) {
  expectValues({{"½ m x'²", 4},
                {"x''", 11},
                {"x″", 11},
                {"ẍ", 11},
                {"ẋẏ", 14},
                {"x\u0307", 2},
                {"x\u0308", 11},
                {"θ\u0307", 5},
                {"θ₁ + θ1", 0.5},
                {"θ\u0307₁", 6},
                {"θ₁’", 6},
                {"x_dot'", 11},
                {"ω ϕ/φ", 8},
                {"x⁻¹", 1. / 3},
                {"⅓x", 1},
                {"√2", std::sqrt(2)},
                {"√(x + 1)x", 6},
                {"√4 x", 6},
                {"g − 2·x – m⋅l × 4 ÷ 2", 2},
                {"m\u00A0g\u2009l\u200B", 10},
                {"[x + {y}]m", -2},
                {"30°", kPi / 6},
                {"30 deg", kPi / 6},
                {"x/30°", 18 / kPi},
                {"2πx", 6 * kPi},
                {"(x + y)'", 9},
                {"|y|", 4},
                {"||y| - 9| |x|", 15},
                {"𝑚 𝜔", 16},
                {"höhe", 12},
                {"U_dot", 240}});
}

TEST_F(Parser, CallsFunctions) {
  const double s = std::sin(0.5);
  expectValues({{"sin(θ)^2", s * s},
                {"sin^2(θ)", s * s},
                {"sin²(θ)", s * s},
                {"csc(θ)", 1 / s},
                {"cot(θ)", 1 / std::tan(0.5)},
                {"sech(x)", 1 / std::cosh(3)},
                {"arcsec(m)", kPi / 3},
                {"acot(1)", kPi / 4},
                {"arsinh(x)", std::asinh(3)},
                {"arccoth(x)", std::log(2) / 2},
                {"arctan2(x, -x)", 3 * kPi / 4},
                {"ln(exp(x))", 3},
                {"log10(g)", 1},
                {"max(1,2)", 2},
                {"min(x, y, m)", -4},
                {"sgn(y)", -1}});
}

TEST_F(Parser, AnOwnNameHidesAFunction) { expectValues({{"sec(1 + x)^2", 960}}); }

TEST_F(Parser, DiffSeesThroughDefinitions) {
  expectValues(
      {{"diff(U, x)", 120}, {"diff(U, m)", 90}, {"diff(U_dot, x')", 120}, {"diff(diff(U, x), x)", 40}});
  expectMessages({{"diff(x, U)", "held fixed"}, {"diff(x, t)", "x'"}});
}

TEST_F(Parser, NeverGuesses) {
  expectMessages({{"x^2/2m", "x^2/(2*m) or (x^2/2)*m"},
                  {"1/2m", "1/(2*m)"},
                  {"x/2 m", "two readings"},
                  {"x/(m)(g)", "two readings"},
                  {"45/2°", "(45/2)°"},
                  {"theta(t)", "just theta"},
                  {"-U(x)", "U*x"},
                  {"x(t)^2", "just x"},
                  {"x'(t)", "just x'"},
                  {"x(0)", "at the start"},
                  {"U(x, y)", "not a function"},
                  {"9,81", "9.81"},
                  {"m(9,81)", "9.81"},
                  {"sin(0,5)", "0.5"},
                  {"max(x, 0,5)", "0.5"},
                  {"2 3", "2*3"},
                  {"1½", "side by side"},
                  {"sin x", "sin(x)"},
                  {"sin^2 x", "sin^2(x)"},
                  {"sin^-1(x)", "asin(x)"},
                  {"sin⁻¹(x)", "asin(x)"},
                  {"cos^(-1)(x)", "acos(x)"},
                  {"e^x", "exp(x)"},
                  {"√2x", "root ends"}});
}

TEST_F(Parser, SuggestsNames) {
  expectMessages({{"mg", "m*g"},
                  {"mgl", "m*g*l"},
                  {"cos(ωt)", "omega*t"},
                  {"mẋ", "m*x_dot"},
                  {"xdot", "x_dot"},
                  {"dx/dt", "x_dot"},
                  {"theta_dot1", "theta1_dot"},
                  {"thetta_dot", "theta_dot"},
                  {"Sin(x)", "mean sin?"},
                  {"sinx", "sin(x)"},
                  {"lcos(x)", "l*cos"},
                  {"G", "mean g?"},
                  {"m'", "is a parameter"}});
  EXPECT_EQ(errorOf("z_dot^2").unknownName, "z");
}

TEST_F(Parser, ExplainsMalformedFormulas) {
  expectMessages({{" ", "empty"},
                  {"(x", "never closed"},
                  {"x)", "never opened"},
                  {"[x)", "closed by ]"},
                  {"x +", "missing after"},
                  {"x * / y", "missing before"},
                  {"L = x", "right-hand side"},
                  {"\\frac{x}{2}", "LaTeX"},
                  {"x > 0 & y > 0", "and, or and not"},
                  {"1.2.3", "not a number"},
                  {"1e999", "range"},
                  {"x/0", "divides by zero"},
                  {"sqrt(-1)", "not a finite"},
                  {"atan2(x)", "two arguments"},
                  {"x \xFF", "no meaning"}});
}

TEST_F(Parser, CountsPlacesInUtf16Units) {
  const Span span = errorOf("𝑚 θ + oops").span.value_or(Span{});
  EXPECT_EQ(span.start, 7U);
  EXPECT_EQ(span.end, 11U);
}

TEST_F(Parser, ReadsOneEqualsSignInAnEquation) {
  EXPECT_EQ(parseEquation("x^2 = y + 1", scopeOf(model_)), parse("x^2 - y - 1"));
  EXPECT_THROW(parseEquation("x = y = 1", scopeOf(model_)), ScenarioError);
}

TEST_F(Parser, BoundsDepthButNotLength) {
  expectValues({{repeated("(", 200) + "x" + repeated(")", 200), 3},
                {repeated("x + ", 20'000) + "x", 60'003},
                {repeated("x/x*", 10'000) + "x", 3}});
  expectMessages({{repeated("(", 201) + "x" + repeated(")", 201), "200"},
                  {repeated("sin(", 5000), "200"},
                  {repeated("x^", 5000) + "x", "200"},
                  {repeated("-", 5000) + "x", "200"},
                  {repeated("√", 5000) + "x", "200"},
                  {repeated("sin^", 5000), "200"},
                  {repeated("|", 5000), "200"}});
}

TEST(Names, HaveOneCanonicalSpelling) {
  EXPECT_EQ(canonicalName("θ₁'"), "theta1_dot");
  EXPECT_EQ(canonicalName("p_φ"), "p_phi");
  EXPECT_EQ(canonicalName("\u00B5"), "mu");
  for (const char* other : {"", "2x", "a b", "a-b", "a?"}) EXPECT_EQ(canonicalName(other), "");
}

}  // namespace
}  // namespace la

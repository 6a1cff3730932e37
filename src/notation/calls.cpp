#include "notation/calls.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "expr/functions.hpp"
#include "language/names.hpp"
#include "language/unicode.hpp"

namespace la::notation {
namespace {

using Shape = Term::Kind;

constexpr std::size_t kMostPieces = 50;

struct Synonyms {
  std::string_view own;
  std::size_t arguments;  // 0 for two or more
  std::string_view words;
};

// Functions that differ from ours in name only, in small letters.
constexpr auto kSynonyms = std::to_array<Synonyms>({
    {"abs", 1, "fabs absolute realabs"},
    {"|", 1, "norm magnitude"},
    {"sign", 1, "signum realsign"},
    {"tan", 1, "tg"},
    {"atan", 1, "arctg"},
    {"max", 0, "maximum fmax"},
    {"min", 0, "minimum fmin"},
    {"step", 1, "step heaviside heavisidetheta unitstep"},
    {"floor", 1, "floor"},
    {"ceil", 1, "ceil ceiling"},
    {"erf", 1, "erf"},
    {"ellipk", 1, "ellipk elliptick elliptic_k"},
    {"ellipe", 1, "ellipe elliptice elliptic_e"},
    {"initial", 1, "initial"},
    {"integral", 1, "integral"},
    {"mod", 2, "mod"},
    {"dot", 2, "dot dotproduct inner"},
    {"cross", 2, "cross crossproduct"},
    {"rotate", 0, "rotate"},
    {"clamp", 3, "clamp clip"},
    {"if", 3, "if where ifelse"},
});

// They change the form of their argument, and not its value.
constexpr std::string_view kWrappers =
    "simplify fullsimplify expand factor trigsimp trigreduce trigexpand nsimplify together cancel combine "
    "doit evalf evaluate n s sym sympify integer float double vpa array asarray matrix vector boole";
constexpr std::string_view kDerivatives = "diff derivative d dt";
constexpr std::string_view kSums = "sum summation symsum add";
constexpr std::string_view kRewritten =
    "rational divide power square cbrt cuberoot surd nthroot root hypot log2 log1p expm1 radians deg2rad "
    "degrees rad2deg sind cosd tand piecewise which eq and or not logical_and logical_or subscript overdot";
// Known, so that sinc is not split into sin c. Its meaning also differs between libraries.
constexpr std::string_view kWithoutCounterpart = "sinc erfc round fmod rem subs integrate";

std::string inSmallLetters(std::string word) {
  for (char& c : word) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return word;
}

const Synonyms* synonymsOf(const std::string& small) {
  for (const Synonyms& synonyms : kSynonyms) {
    if (isOneOf(small, synonyms.words)) return &synonyms;
  }
  return nullptr;
}

bool isLastResort(const Term& condition) { return condition.isName("True") || condition.isName("true"); }

// x < 0, and then x >= 0 or x > 0.
bool areOpposite(const Term& a, const Term& b) {
  const auto isComparison = [](const Term& t) {
    return t.is(Shape::relation) && t.parts.size() == 2 && isOneOf(t.parts[1].link, "< <= > >=");
  };
  return isComparison(a) && isComparison(b) && a.parts[1].link[0] != b.parts[1].link[0] &&
         written(a.parts[0]) == written(b.parts[0]) && written(a.parts[1]) == written(b.parts[1]);
}

class CallTranslator {
 public:
  CallTranslator(Call call, Attempt& attempt)
      : call_(std::move(call)),
        all_(call_.arguments),
        name_(inSmallLetters(call_.function)),
        attempt_(attempt) {}

  Term translate() {
    if (isOneOf(name_, kDerivatives)) return derivative();
    if (isOneOf(name_, kSums)) return sum();
    if (name_ == "piecewise" || name_ == "which") return cases();
    if (isOneOf(name_, kWrappers) && has(1)) return take(0);
    for (const auto rule : {&CallTranslator::arithmetic, &CallTranslator::angles, &CallTranslator::logic,
                            &CallTranslator::notation}) {
      if (std::optional<Term> term = (this->*rule)()) return std::move(*term);
    }
    if (const Synonyms* synonyms = synonymsOf(name_)) {
      if (synonyms->arguments == 0 ? all_.size() < 2 : !has(synonyms->arguments)) refuse();
      return callOf(std::string(synonyms->own), std::move(all_));
    }
    const NamedFunction* own = findFunction(name_);
    if (own == nullptr || !own->accepts(all_.size())) refuse();
    return callOf(std::string(own->name), std::move(all_));
  }

 private:
  [[noreturn]] void refuse() const {
    const bool known = isFunctionWord(call_.function) && !isOneOf(name_, kWithoutCounterpart);
    attempt_.fail(call_.span, inQuotes(call_.function) + " has no counterpart in a formula" +
                                  (known ? " with these arguments" : ""));
  }
  [[nodiscard]] bool has(std::size_t count) const { return all_.size() == count; }
  [[nodiscard]] bool is(std::string_view names, std::size_t count) const {
    return has(count) && isOneOf(name_, names);
  }
  Term take(std::size_t index) { return std::move(all_[index]); }

  // Clip[x, {a, b}] is Clip[x, a, b].
  void spreadLastList() {
    if (all_.empty() || !all_.back().is(Shape::list)) return;
    std::vector<Term> parts = std::move(all_.back().parts);
    all_.pop_back();
    for (Term& part : parts) all_.push_back(std::move(part));
  }

  static Term root(Term radicand, Term degree) {
    return powerOf(std::move(radicand), quotientOf(numberTerm("1"), std::move(degree)));
  }
  static Term logarithm(Term of, Term base) {
    return quotientOf(callOf("log", std::move(of)), callOf("log", std::move(base)));
  }
  static Term squared(Term base) { return powerOf(std::move(base), numberTerm("2")); }

  // Mathematica's order of arguments is the reverse of everyone else's.
  bool isReversed() {
    return call_.square || (call_.function[0] <= 'Z' && attempt_.decide(true, call_.span));
  }

  std::optional<Term> arithmetic() {
    if (is("rational divide", 2)) return quotientOf(take(0), take(1));
    if (is("rational", 1)) return take(0);
    if (is("power pow", 2)) return powerOf(take(0), take(1));
    if (is("square", 1)) return squared(take(0));
    if (is("cbrt cuberoot", 1)) return root(take(0), numberTerm("3"));
    if (is("surd nthroot root", 2)) return root(take(0), take(1));
    if (is("hypot", 2)) return callOf("sqrt", joined(Shape::sum, squared(take(0)), "+", squared(take(1))));
    if (is("log2", 1)) return logarithm(take(0), numberTerm("2"));
    if (is("log", 2)) return isReversed() ? logarithm(take(1), take(0)) : logarithm(take(0), take(1));
    if (is("log1p", 1)) return callOf("log", joined(Shape::sum, numberTerm("1"), "+", take(0)));
    if (is("expm1", 1)) return joined(Shape::sum, callOf("exp", take(0)), "-", numberTerm("1"));
    // Maple's elliptic integrals take the modulus k, and all others m = k^2.
    if (has(1) && call_.function.starts_with("Elliptic") && !call_.square) all_[0] = squared(take(0));
    if (is("heaviside", 2)) all_.pop_back();
    if (is("clip", 2) || is("max min", 1)) spreadLastList();
    return {};
  }

  std::optional<Term> angles() {
    const auto inDegrees = [&] { return joined(Shape::product, take(0), "*", nameTerm("deg")); };
    if (is("radians deg2rad", 1)) return inDegrees();
    if (is("degrees rad2deg", 1)) return quotientOf(take(0), nameTerm("deg"));
    if (is("sind cosd tand", 1)) return callOf(name_.substr(0, 3), inDegrees());
    if (!is("arctan atan", 2)) return {};
    if (isReversed()) std::swap(all_[0], all_[1]);
    return callOf("atan2", std::move(all_));
  }

  std::optional<Term> logic() {
    if (is("eq", 2)) return joined(Shape::relation, take(0), "=", take(1));
    if (is("not", 1)) return prefixed(Shape::relation, "not", take(0));
    if (all_.size() < 2 || !isOneOf(name_, "and or logical_and logical_or")) return {};
    Term chain{Shape::relation};
    const char* const link = name_.ends_with("or") ? "or" : "and";
    for (Term& part : all_) chain.add(chain.parts.empty() ? "" : link, std::move(part));
    return chain;
  }

  std::optional<Term> notation() {
    if (is("overdot dot", 1)) return rateOf(take(0), 1);
    if (is("overdot", 2)) return rateOf(take(0), orderOf(all_[1], attempt_));
    return {};
  }

  // diff(f, t), diff(f, t, 2), diff(f, t, t), Derivative(f, (t, 2)), D[f, {t, 2}], and in t by default.
  Term derivative() {
    if (all_.empty() || (attempt_.dialect.python && containsAny(attempt_.text, "np.diff numpy.diff")))
      refuse();
    Term result = take(0);
    std::vector<Term> rest;
    for (std::size_t i = 1; i < all_.size(); ++i) {
      if (!all_[i].is(Shape::list)) rest.push_back(take(i));
      for (Term& part : all_[i].parts) rest.push_back(std::move(part));
    }
    if (rest.empty() || rest[0].is(Shape::number)) rest.insert(rest.begin(), nameTerm("t"));
    if (rest.size() > std::size_t{kMaxDots}) refuse();
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const Term& variable = rest[i];
      if (!variable.is(Shape::name)) refuse();
      const int order =
          i + 1 < rest.size() && rest[i + 1].is(Shape::number) ? orderOf(rest[++i], attempt_) : 1;
      const bool partial = variable.isName("t") && order == 1 && meansOurDiff(result);
      result = partial ? std::move(callOf("diff", std::move(result)).add("", variable))
                       : derivativeOf(std::move(result), variable, order);
    }
    return result;
  }

  // Our own diff(f, t) holds the coordinates fixed, which makes sense where f has a t of its own.
  bool meansOurDiff(const Term& operand) {
    if (call_.function != "diff" || attempt_.dialect.isProgram()) return false;
    const auto isOther = [](const Term& part) { return part.is(Shape::name) && !part.isName("t"); };
    return operand.holds([](const Term& part) { return part.isName("t"); }) && operand.holds(isOther) &&
           !operand.holds([](const Term& part) { return part.ofTime; }) &&
           attempt_.decide(false, call_.span, "diff");
  }

  // Sum[f, {i, 1, N}], Sum[f, {i, N}], Sum(f, (i, 1, N)) and symsum(f, i, 1, N). The grammar gives i=1..N as
  // a list.
  Term sum() {
    if (all_.size() < 2 || all_.size() > 4) refuse();
    if (!all_[1].is(Shape::list)) {
      if (!has(4)) refuse();
      return sumOver(take(0),
                     {std::make_move_iterator(all_.begin() + 1), std::make_move_iterator(all_.end())});
    }
    // SymPy names the innermost index first, and Mathematica last.
    if (call_.square) std::reverse(all_.begin() + 1, all_.end());
    Term result = take(0);
    for (std::size_t i = 1; i < all_.size(); ++i) {
      if (!all_[i].is(Shape::list)) refuse();
      result = sumOver(std::move(result), std::move(all_[i].parts));
    }
    return result;
  }

  [[nodiscard]] Term sumOver(Term body, std::vector<Term> range) const {
    if (range.size() == 2 && call_.square) range.insert(range.begin() + 1, numberTerm("1"));
    if (range.size() != 3 || !range[0].is(Shape::name)) refuse();
    return sumOf(std::move(body), std::move(range[0]), std::move(range[1]), std::move(range[2]));
  }

  // Piecewise((a, c), ...) and Piecewise[{{a, c}, ...}, b], or the condition first: piecewise(c, a, ..., b).
  Term cases() {
    if (all_.empty() || all_.size() > kMostPieces) refuse();
    std::vector<Piece> pieces;
    std::size_t used = 0;
    const auto addPair = [&](Term& pair) {
      if (!pair.is(Shape::list) || pair.parts.size() != 2 || pieces.size() > kMostPieces) refuse();
      pieces.push_back({std::move(pair.parts[0]), std::move(pair.parts[1])});
    };
    if (!all_[0].is(Shape::list)) {
      for (; used + 1 < all_.size(); used += 2) pieces.push_back({take(used + 1), take(used)});
    } else if (all_[0].parts.back().is(Shape::list)) {
      for (Term& pair : all_[used++].parts) addPair(pair);
    } else {
      while (used < all_.size() && all_[used].is(Shape::list)) addPair(all_[used++]);
    }
    if (used + 1 < all_.size() || pieces.empty()) refuse();
    for (const Piece& piece : pieces) {
      if (!piece.condition.is(Shape::relation) && !isLastResort(piece.condition)) refuse();
    }
    if (used < all_.size()) pieces.push_back({take(used), nameTerm("True")});
    return piecewise(std::move(pieces));
  }

  Call call_;
  std::vector<Term>& all_;
  std::string name_;
  Attempt& attempt_;
};

}  // namespace

bool isFunctionWord(const std::string& word) {
  const std::string small = inSmallLetters(word);
  if (word.size() < 2 || word == "dt") return false;
  for (const std::string_view words : {kWrappers, kDerivatives, kSums, kRewritten, kWithoutCounterpart}) {
    if (isOneOf(small, words)) return true;
  }
  return synonymsOf(small) != nullptr || findFunction(small) != nullptr;
}

bool takesBareArgument(const std::string& word) {
  const std::string small = inSmallLetters(word);
  const NamedFunction* own = findFunction(small);
  return (own != nullptr && own->accepts(1) && !isOneOf(small, "step initial integral") && word != "Ln") ||
         small == "erf";
}

bool isSumWord(const std::string& word) { return isOneOf(inSmallLetters(word), kSums); }

Term translateCall(Call call, Attempt& attempt) {
  const Span span = call.span;
  Term term = CallTranslator(std::move(call), attempt).translate();
  term.span = span;
  return term;
}

Term piecewise(std::vector<Piece> pieces) {
  if (pieces.size() == 2 && areOpposite(pieces[0].condition, pieces[1].condition))
    pieces[1].condition = nameTerm("True");
  Term result = numberTerm("0");
  for (std::size_t i = pieces.size(); i-- > 0;) {
    Piece& piece = pieces[i];
    if (isLastResort(piece.condition)) {
      result = std::move(piece.value);
      continue;
    }
    Term choice = callOf("if", std::move(piece.condition));
    choice.add("", std::move(piece.value)).add("", std::move(result));
    result = std::move(choice);
  }
  return result;
}

Term derivativeOf(Term operand, const Term& variable, int order) {
  if (variable.isName("t")) return rateOf(std::move(operand), order);
  for (int i = 0; i < order; ++i) {
    operand = callOf("diff", std::move(operand));
    operand.add("", variable);
  }
  return operand;
}

int orderOf(const Term& count, const Attempt& attempt) {
  if (!count.is(Shape::number) || count.text.size() != 1 || count.text[0] - '0' > kMaxDots)
    attempt.fail(count.span,
                 "the order of a derivative must be a whole number up to " + std::to_string(kMaxDots));
  return count.text[0] - '0';
}

Term sumOf(Term body, Term index, Term first, Term last) {
  Term sum = callOf("sum", std::move(body));
  sum.add("", std::move(index)).add("", std::move(first)).add("", std::move(last));
  return sum;
}

}  // namespace la::notation

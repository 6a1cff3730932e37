#include "notation/resolve.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "language/names.hpp"
#include "language/unicode.hpp"

namespace la::notation {
namespace {

void addOnce(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

bool mentionsVector(const Term& term) {
  if (!term.component.empty()) return false;
  if (term.bold || term.is(Term::Kind::list)) return true;
  if (term.is(Term::Kind::power) || (term.is(Term::Kind::call) && isOneOf(term.text, "| abs dot")))
    return false;
  return std::ranges::any_of(term.parts, mentionsVector);
}

// Between numbers, · and × are *. Between vectors they reach past a number, as in a·m b, and × binds first.
void settleVectorProducts(Term& product) {
  std::vector<Term>& parts = product.parts;
  std::string pending;
  bool afterVector = false;
  std::size_t dot = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (isOneOf(parts[i].link, "· ×")) pending = std::exchange(parts[i].link, "*");
    if (!mentionsVector(parts[i]) || parts[i].link == "/") continue;
    if (afterVector && !pending.empty()) parts[i].link = pending;
    afterVector = true;
    pending.clear();
    if (parts[i].link == "×" && dot > 0) {
      Term rest{Term::Kind::product};
      for (std::size_t j = dot; j <= i; ++j) {
        const std::string link = j == dot ? "" : parts[j].link;
        rest.add(link, std::move(parts[j]));
      }
      rest.link = "·";
      parts[dot] = std::move(rest);
      parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(dot + 1),
                  parts.begin() + static_cast<std::ptrdiff_t>(i + 1));
      i = dot;
    }
    dot = parts[i].link == "·" && i != dot ? i : 0;
  }
}

class Resolver {
 public:
  Resolver(const Lexicon& lexicon, Attempt& attempt)
      : lexicon_(lexicon), attempt_(attempt), indices_(lexicon.vocabulary.indices) {}

  Reading read(Term term) {
    survey(term);
    visit(term);
    reading_.formula = written(term);
    return std::move(reading_);
  }

 private:
  void survey(const Term& term) {
    if (term.is(Term::Kind::name) && term.bold) bold_.insert(term.text);
    if (term.is(Term::Kind::name) && term.ofTime) ofTime_.insert(term.text);
    if (term.isSum()) allIndices_.insert(term.parts[1].text);
    for (const Term& part : term.parts) survey(part);
  }

  void visit(Term& term) {
    if (term.isSum()) return visitSum(term);
    if (term.is(Term::Kind::product)) checkShiftedTime(term);
    for (Term& part : term.parts) visit(part);
    if (term.is(Term::Kind::name)) visitName(term);
    if (term.is(Term::Kind::call)) visitCall(term);
    if (term.is(Term::Kind::product)) settleVectorProducts(term);
  }

  void visitSum(Term& sum) {
    visit(sum.parts[2]);
    visit(sum.parts[3]);
    indices_.push_back(sum.parts[1].text);
    visit(sum.parts[0]);
    indices_.pop_back();
  }

  // Next to x(t), the x(t - 1) of a delay is no product.
  void checkShiftedTime(const Term& product) const {
    for (std::size_t i = 1; i < product.parts.size(); ++i) {
      const Term& name = product.parts[i - 1];
      const Term& bracket = product.parts[i];
      if (name.is(Term::Kind::name) && !name.ofTime && ofTime_.contains(name.text) && bracket.bracketed &&
          bracket.holds([](const Term& part) { return part.isName("t"); }))
        attempt_.fail({name.span.start, bracket.span.end},
                      "a formula can use " + name.text + " only at the time t");
    }
  }

  void visitCall(Term& call) const {
    if (call.text == "for") attempt_.fail(call.span, "a formula can hold such a list only inside sum");
    if (call.text == "|" && !mentionsVector(call.parts[0])) call.text = "abs";
    const bool isOwn = call.upright;
    if (!isOwn && lexicon_.vocabulary.names.contains(call.text))
      attempt_.fail(call.span, "the model's own name " + call.text + " hides the function that this needs");
  }

  DottedName declaredAs(const Term& term) {
    const std::string& text = term.text;
    std::vector<DottedName> found = lexicon_.find(text, term.lowered && attempt_.dialect.tex);
    if (found.empty() && !attempt_.dialect.tex && isOneOf(text, "Pi Degree"))
      return {text == "Pi" ? "pi" : "deg"};
    if (found.empty()) found = lexicon_.findLoosely(text);
    if (!found.empty()) return found[attempt_.choose(found.size(), term.span, "name " + text)];

    DottedName fresh = withoutDotWords(text);
    fresh.name = newName(fresh.name);
    if (allIndices_.contains(text.substr(text.rfind('_') + 1)))
      attempt_.fail(term.span,
                    "this stands outside the sum over its index: put brackets around all that is summed");
    if (canonicalName(fresh.name) != fresh.name || isOneOf(text, "True true"))
      attempt_.fail(term.span, inQuotes(text) + " cannot be a name");
    if (lexicon_.vocabulary.open || (!term.parts.empty() && lexicon_.isStem(fresh.name))) return fresh;
    ScenarioError error = formulaError(attempt_.text, term.span, inQuotes(fresh.name) + " is not defined");
    error.code = ErrorCode::unknownName;
    error.unknownName = fresh.name;
    error.unknownOrder = fresh.dots + term.dots;
    throw ScenarioError(error);
  }

  void visitName(Term& term) {
    if (term.parts.empty() && std::ranges::count(indices_, term.text) > 0) return;
    const bool euler = term.upright ? term.isName("e") : term.isName("E") && attempt_.dialect.mathematica;
    if (euler && (lexicon_.find(term.text).empty() || attempt_.dialect.python))
      return replace(term, callOf("exp", numberTerm("1")));
    if (!term.parts.empty() && lexicon_.isComponentOfFamily(term.text)) {
      term.component = term.text.substr(term.text.size() - 2);
      term.text.resize(term.text.size() - 2);
    }
    const bool isLength = term.component.empty() && !term.bold && bold_.contains(term.text);
    const DottedName meant = declaredAs(term);
    term.text = meant.name;
    term.dots += meant.dots;
    if (isOneOf(term.text, "t pi deg")) return;
    addOnce(reading_.names, term.text);
    if (term.dots > 0 || term.ofTime) addOnce(reading_.varying, term.text);
    if (term.bold) addOnce(reading_.vectors, term.text);

    const DeclaredName* declared = lexicon_.declarationOf(term.text);
    if (term.bold && declared != nullptr && !declared->isVector)
      attempt_.fail(term.span,
                    term.text + " is written as a vector, but the model's " + term.text + " is a number");
    term.bold = term.bold || isLength || (declared != nullptr && declared->isVector);
    // Beside a bold r, a plain r is its length.
    if (!isLength) return;
    const int dots = std::exchange(term.dots, 0);
    replace(term, rateOf(callOf("|", term), dots));
  }

  static void replace(Term& term, Term other) {
    other.link = term.link;
    term = std::move(other);
  }

  const Lexicon& lexicon_;
  Attempt& attempt_;
  Reading reading_;
  std::vector<std::string> indices_;  // of the sums that are open
  std::set<std::string> allIndices_;
  std::set<std::string> bold_;
  std::set<std::string> ofTime_;
};

}  // namespace

Reading resolve(Term term, const Lexicon& lexicon, Attempt& attempt) {
  return Resolver(lexicon, attempt).read(std::move(term));
}

}  // namespace la::notation

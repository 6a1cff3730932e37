// Opens a motion on a stack that JavaScript can suspend. src/package/opening.ts is the other half.
#include "bindings/bind.hpp"
#include "bindings/describe.hpp"
#include "bindings/motion.hpp"
#include "expr/pause.hpp"
#include "language/term_log.hpp"
#include "language/warnings.hpp"

namespace la {
namespace {

using emscripten::val;

constexpr std::size_t kLargeGraph = 10'000;  // nodes

// No runtime_error, which a search may take for a failed trial.
struct Abandoned : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the motion is no longer wanted"; }
};

// Between `planOpening` and the start of `openWithPauses`.
val plan;

// Kernels are compiled in the course of the first steps, which a page could not cut into slices.
void compileKernels(const Scenario& scenario, SystemCache& systems) {
  Simulation trial(scenario, systems.dynamicsFor(scenario));
  for (std::size_t i = 0; i <= Kernel::kCallsBeforeCompiling && !trial.ended(); ++i) {
    trial.advance();
    allowPause(kLargeGraph);
  }
}

// A page needs all of these for its first picture.
void completePresentation(Presentation& presentation) {
  try {
    presentation.columnColors();
    modelDescription(presentation);
  } catch (const ScenarioError&) {
    return;  // whoever needs the part is told again
  }
}

// Other calls come during a pause, so what is new is built apart, and joins the caches when it is whole.
std::shared_ptr<Motion> openApart(const std::string& text, const std::function<void()>& pause) {
  Caches apart{MendingReader(caches().reader.catalogue()), {}};
  const Pauses pauses(pause);
  const Scenario scenario = apart.reader.read(text);
  try {
    auto motion = std::make_shared<Motion>(scenario, apart);
    if (scenario.model->graph->size() > kLargeGraph) {
      compileKernels(scenario, apart.systems);
      completePresentation(motion->presentation());
    }
    caches().presentation = apart.presentation;
    caches().reader.takeModels(apart.reader);
    caches().systems.keep(motion->trajectory().dynamics());
    return motion;
  } catch (const ScenarioError&) {
    caches().reader.takeModels(apart.reader);
    throw;
  }
}

// Null unless all that the motion needs is in the caches.
std::shared_ptr<Motion> openKnown(const std::string& text) {
  std::optional<Scenario> known;
  try {
    known = caches().reader.readIfKnown(text);
  } catch (const ScenarioError&) {
    known = caches().reader.read(text);  // throws it again, with its fixes
  }
  return known && caches().systems.find(*known) ? std::make_shared<Motion>(*known) : nullptr;
}

// `suspend` returns whether the motion is still wanted.
void openWithPauses(bool (*suspend)()) {
  const val request = std::move(plan);
  const auto pause = [&] {
    if (!request.call<bool>("isDue")) return;
    const FormulaWarnings unheard;
    const TermLog unlogged(nullptr);
    if (!suspend()) throw Abandoned();
  };
  const val outcome = guarded([&] {
    const auto text = request["text"].as<std::string>();
    const std::shared_ptr<Motion> known = openKnown(text);
    return val(known ? known : openApart(text, pause));
  });
  request.call<void>("deliver", outcome);
}

// A suspended stack can hold no frame of JavaScript, so this gives the function's place in the table.
std::uintptr_t planOpening(const val& request) {
  plan = request;
  return reinterpret_cast<std::uintptr_t>(&openWithPauses);
}

EMSCRIPTEN_BINDINGS(opening) { bindFunction<&planOpening>("planOpening"); }

}  // namespace
}  // namespace la

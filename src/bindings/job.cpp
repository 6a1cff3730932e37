#include "bindings/job.hpp"

#include "analysis/registry/answering.hpp"
#include "bindings/bind.hpp"

namespace la {
namespace {

using emscripten::val;

struct DatumConverter {
  val operator()(std::nullptr_t) const { return val::null(); }
  val operator()(bool flag) const { return val(flag); }
  val operator()(double number) const { return val(number); }
  val operator()(const std::string& text) const { return val(text); }
  val operator()(Datum::Borrowed numbers) const { return toFloat64Array(numbers); }
  val operator()(const Datum::List& items) const { return arrayOf(items, fromDatum); }
  // Through pairs, as a name such as __proto__ cannot be assigned.
  val operator()(const Datum::Object& object) const {
    val pairs = val::array();
    for (std::size_t i = 0; i < object.keys.size(); ++i)
      pairs.set(i, val::array(std::vector{val(object.keys[i]), fromDatum(object.values[i])}));
    return val::global("Object").call<val>("fromEntries", pairs);
  }
};

std::shared_ptr<Begun> answersJob(const std::string& text) {
  const Scenario scenario = caches().reader.read(text);
  return std::make_shared<Begun>(beginAnswering(scenario, scenario.answers, caches().systems));
}

bool work(Begun& begun, std::size_t pieces) {
  for (std::size_t i = 0; i < pieces && !begun.done(); ++i) begun.job->work();
  return begun.done();
}

double progress(Begun& begun) { return begun.done() ? 1 : begun.job->progress(); }
val result(Begun& begun) { return fromDatum(begun.result()); }

EMSCRIPTEN_BINDINGS(job) {
  BoundClass<Begun>("AnalysisJob", "AnalysisJobHandle")
      .method<&work>("work")
      .method<&progress>("progress")
      .method<&result>("result");
  bindFunction<&answersJob>("answersJob");
}

}  // namespace

val fromDatum(const Datum& datum) { return std::visit(DatumConverter{}, datum.content()); }
}  // namespace la

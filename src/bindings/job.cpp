#include "bindings/job.hpp"

#include <unordered_map>

#include "analysis/registry/answering.hpp"
#include "bindings/bind.hpp"

namespace la {
namespace {

using emscripten::val;

// Each call into JavaScript is slow, so a list of numbers goes over at once, and a key once.
class DatumConverter {
 public:
  val operator()(std::nullptr_t) const { return val::null(); }
  val operator()(bool flag) const { return val(flag); }
  val operator()(double number) const { return val(number); }
  val operator()(const std::string& text) const { return val(text); }
  val operator()(Datum::Borrowed numbers) const { return toFloat64Array(numbers); }
  val operator()(const Datum::List& items) {
    Vector numbers;
    for (const Datum& item : items) {
      const double* number = std::get_if<double>(&item.content());
      if (number == nullptr) return arrayOf(items, [&](const Datum& own) { return convert(own); });
      numbers.push_back(*number);
    }
    return val::global("Array").call<val>("from", toFloat64Array(numbers));
  }
  val operator()(const Datum::Object& object) {
    val result = val::object();
    for (std::size_t i = 0; i < object.keys.size(); ++i) {
      // That name would otherwise set the prototype.
      if (object.keys[i] == "__proto__") {
        const val own = val::global("JSON").call<val>(
            "parse", val(R"({"writable":true,"enumerable":true,"configurable":true})"));
        val::global("Object").call<void>("defineProperty", result, object.keys[i], own);
      }
      result.set(keyOf(object.keys[i]), convert(object.values[i]));
    }
    return result;
  }

  val convert(const Datum& datum) { return std::visit(*this, datum.content()); }

 private:
  const val& keyOf(const std::string& name) { return keys_.try_emplace(name, name).first->second; }

  std::unordered_map<std::string, val> keys_;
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

val fromDatum(const Datum& datum) { return DatumConverter{}.convert(datum); }

}  // namespace la

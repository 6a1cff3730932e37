#pragma once

#include "integrate/offer.hpp"
#include "integrate/taylor_control.hpp"

namespace la {

// Works out the usual Taylor steps of two runs at once, one in each SIMD lane. Both are of one system, with
// no row that holds. Each step has the bits that `Taylor` would give it, and whatever is unusual is left to
// that.
class TaylorTwins {
 public:
  static bool suits(const System& system);

  TaylorTwins(const System& system, double tolerance);

  void bind(std::size_t twin, const std::shared_ptr<const Mode>& mode) {
    if (mode != modes_[twin]) rebind(twin, mode);
  }
  // The steps from these two points, neither of which is a start. It is quickest where the last ones ended.
  void propose(const Instant& first, const Instant& second);
  // Null if the step is not a usual one.
  [[nodiscard]] const Offer* offerFor(std::size_t twin) const {
    return confirmed_[twin] ? &offers_[twin] : nullptr;
  }

 private:
  void rebind(std::size_t twin, const std::shared_ptr<const Mode>& mode);
  void place(const Instant& first, const Instant& second);
  void begin();
  void keepInView(TaylorControl::Usual& usual) const;

  const System& system_;
  TaylorControl control_;
  Series series_;
  ActiveRows noRows_;
  std::array<std::shared_ptr<const Mode>, 2> modes_;
  bool prepared_ = false;  // for those modes

  // In all of these, the two runs' values alternate.
  Pair time_ = {0, 0};
  Vector state_;
  Vector snapshot_;
  Vector branches_;
  Vector ceilings_;
  Vector scales_;
  Vector slopes_;
  Step step_;

  std::array<Offer, 2> offers_;
  std::array<bool, 2> confirmed_{};
};

}  // namespace la

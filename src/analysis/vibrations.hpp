#pragma once

#include "linear/eigenvalues.hpp"

namespace la {

struct Vibrations {
  std::vector<Eigenpair> modes;
  std::vector<Complex> eigenvalues;  // two for each
};

// A solution exp(value t) vector of q'' + drag q' + stiffness q = 0 for each degree of freedom. Of the two
// that belong together it is the one that turns forwards, or that dies last. Values that only rounding
// keeps from 0 are 0: `stiffnessScale` is the size of what the stiffness was summed from.
Vibrations solveVibrations(const Matrix& drag, const Matrix& stiffness, double stiffnessScale);

}  // namespace la

#include "kernel/kernel.hpp"

namespace la {

Kernel::Entry link(const Program& /*program*/, std::vector<double>& /*registers*/,
                   const OrderLoop* /*loop*/) {
  return nullptr;
}

void unlink(Kernel::Entry /*entry*/) {}

}  // namespace la

#pragma once

namespace la {

class Model;

// Adds the bodies' shapes to the scene.
void drawBodies(Model& model);

}  // namespace la

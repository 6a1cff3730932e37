import "./forces.css";
import { Energy } from "./energy.tsx";
import { FreeBody } from "./free-body.tsx";

export default function Forces() {
  return (
    <div class="forces">
      <FreeBody />
      <Energy />
    </div>
  );
}

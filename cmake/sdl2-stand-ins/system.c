// SDL has no environment to read, no log to write, no dialog to show and no frame to wait for.

#include "SDL.h"

char* SDL_getenv(const char* name) { return NULL; }

void SDL_LogInfo(int category, const char* fmt, ...) {}

void SDL_LogDebug(int category, const char* fmt, ...) {}

SDL_AssertState SDL_ReportAssertion(SDL_AssertData* data, const char* func, const char* file, int line) {
  __builtin_trap();
}

Uint32 SDL_GetTicks(void) { return 0; }

void SDL_Delay(Uint32 ms) {}

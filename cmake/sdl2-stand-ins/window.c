// The one window that SDL's renderer draws in: the canvas "#canvas", with its WebGL context. SDL's own video
// subsystem would bring its keyboard, mouse, touch, event queue and EGL, all of which the page does without.

#include <GLES2/gl2.h>
#include <emscripten/html5.h>
#include <string.h>

#include "SDL.h"

static const char kCanvas[] = "#canvas";

static struct SDL_Window {
  Uint32 flags;
  int width;
  int height;
  void* renderer;
} canvas;

static Uint32 subsystems;

int SDL_InitSubSystem(Uint32 flags) {
  subsystems |= flags;
  return 0;
}

void SDL_QuitSubSystem(Uint32 flags) { subsystems &= ~flags; }

Uint32 SDL_WasInit(Uint32 flags) { return subsystems & flags; }

SDL_Window* SDL_CreateWindow(const char* title, int x, int y, int w, int h, Uint32 flags) {
  canvas = (SDL_Window){.flags = flags};
  SDL_SetWindowSize(&canvas, w, h);
  return &canvas;
}

void SDL_DestroyWindow(SDL_Window* window) {}

void SDL_SetWindowSize(SDL_Window* window, int w, int h) {
  window->width = w;
  window->height = h;
  emscripten_set_canvas_element_size(kCanvas, w, h);
}

void SDL_GetWindowSize(SDL_Window* window, int* w, int* h) {
  if (w) *w = window->width;
  if (h) *h = window->height;
}

void SDL_GetWindowSizeInPixels(SDL_Window* window, int* w, int* h) { SDL_GetWindowSize(window, w, h); }

void SDL_GL_GetDrawableSize(SDL_Window* window, int* w, int* h) { SDL_GetWindowSize(window, w, h); }

Uint32 SDL_GetWindowFlags(SDL_Window* window) { return window->flags; }

// A window's renderer is all that SDL keeps in it.
void* SDL_GetWindowData(SDL_Window* window, const char* name) { return window->renderer; }

void* SDL_SetWindowData(SDL_Window* window, const char* name, void* userdata) {
  void* previous = window->renderer;
  window->renderer = userdata;
  return previous;
}

// The browser shows the canvas when it likes, and sends SDL no events.

void SDL_AddEventWatch(SDL_EventFilter filter, void* userdata) {}

void SDL_DelEventWatch(SDL_EventFilter filter, void* userdata) {}

int SDL_GL_SwapWindowWithResult(SDL_Window* window) { return 0; }

int SDL_GL_SetSwapInterval(int interval) { return 0; }

int SDL_GL_GetSwapInterval(void) { return 0; }

int SDL_GetWindowDisplayIndex(SDL_Window* window) { return 0; }

int SDL_GetDesktopDisplayMode(int displayIndex, SDL_DisplayMode* mode) { return SDL_Unsupported(); }

int SDL_RecreateWindow(SDL_Window* window, Uint32 flags) { return SDL_Unsupported(); }

// The software renderer draws in memory, never in the window.

SDL_bool SDL_HasWindowSurface(SDL_Window* window) { return SDL_FALSE; }

int SDL_DestroyWindowSurface(SDL_Window* window) { return 0; }

SDL_Surface* SDL_GetWindowSurface(SDL_Window* window) { return NULL; }

int SDL_UpdateWindowSurface(SDL_Window* window) { return SDL_Unsupported(); }

// WebGL 1 is OpenGL ES 2.0.
int SDL_GL_GetAttribute(SDL_GLattr attr, int* value) {
  *value = 0;
  if (attr == SDL_GL_CONTEXT_PROFILE_MASK) *value = SDL_GL_CONTEXT_PROFILE_ES;
  if (attr == SDL_GL_CONTEXT_MAJOR_VERSION) *value = 2;
  return 0;
}

int SDL_GL_SetAttribute(SDL_GLattr attr, int value) { return SDL_Unsupported(); }

SDL_bool SDL_GL_ExtensionSupported(const char* extension) { return SDL_FALSE; }

// The canvas has its context already, so the attributes are those that the page asked for.
SDL_GLContext SDL_GL_CreateContext(SDL_Window* window) {
  const EmscriptenWebGLContextAttributes attributes = {.majorVersion = 1};
  return (SDL_GLContext)emscripten_webgl_create_context(kCanvas, &attributes);
}

void SDL_GL_DeleteContext(SDL_GLContext context) {
  emscripten_webgl_destroy_context((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)context);
}

int SDL_GL_MakeCurrent(SDL_Window* window, SDL_GLContext context) {
  return emscripten_webgl_make_context_current((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)context);
}

SDL_GLContext SDL_GL_GetCurrentContext(void) { return (SDL_GLContext)emscripten_webgl_get_current_context(); }

// The functions that the renderer asks for. Emscripten's own look-up links the JavaScript of all of WebGL.
void* SDL_GL_GetProcAddress(const char* proc) {
#define GL(name) \
  {              \
    #name, name  \
  }
  static const struct {
    const char* name;
    void* function;
  } known[] = {
      // clang-format off
      GL(glActiveTexture), GL(glAttachShader), GL(glBindAttribLocation), GL(glBindBuffer),
      GL(glBindFramebuffer), GL(glBindTexture), GL(glBlendEquationSeparate), GL(glBlendFuncSeparate),
      GL(glBufferData), GL(glBufferSubData), GL(glCheckFramebufferStatus), GL(glClear), GL(glClearColor),
      GL(glCompileShader), GL(glCreateProgram), GL(glCreateShader), GL(glDeleteBuffers),
      GL(glDeleteFramebuffers), GL(glDeleteProgram), GL(glDeleteShader), GL(glDeleteTextures),
      GL(glDisable), GL(glDisableVertexAttribArray), GL(glDrawArrays), GL(glEnable),
      GL(glEnableVertexAttribArray), GL(glFinish), GL(glFramebufferTexture2D), GL(glGenBuffers),
      GL(glGenFramebuffers), GL(glGenTextures), GL(glGetAttribLocation), GL(glGetError), GL(glGetIntegerv),
      GL(glGetProgramInfoLog), GL(glGetProgramiv), GL(glGetShaderInfoLog), GL(glGetShaderiv),
      GL(glGetString), GL(glGetUniformLocation), GL(glLinkProgram), GL(glPixelStorei), GL(glReadPixels),
      GL(glScissor), GL(glShaderBinary), GL(glShaderSource), GL(glTexImage2D), GL(glTexParameteri),
      GL(glTexSubImage2D), GL(glUniform1i), GL(glUniform4f), GL(glUniformMatrix4fv), GL(glUseProgram),
      GL(glVertexAttribPointer), GL(glViewport),
      // clang-format on
  };
  for (size_t i = 0; i < SDL_arraysize(known); ++i) {
    if (strcmp(proc, known[i].name) == 0) return known[i].function;
  }
  return NULL;
}

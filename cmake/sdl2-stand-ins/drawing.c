// The stage draws plain triangles, and text upright at its own size, blended into RGBA bytes.

#include "SDL.h"

// SDL draws two triangles that make a rectangle with this. Its own has the same arithmetic, unrolled for each
// of six pixel formats in five blend modes.
int SDL_BlendFillRects(SDL_Surface* to, const SDL_Rect* rects, int count, SDL_BlendMode mode, Uint8 r,
                       Uint8 g, Uint8 b, Uint8 a) {
  if (mode != SDL_BLENDMODE_BLEND || to->format->format != SDL_PIXELFORMAT_RGBA32) return SDL_Unsupported();
  const unsigned added[] = {r * a / 255, g * a / 255, b * a / 255, a};
  const unsigned kept = 255 - a;
  for (int i = 0; i < count; ++i) {
    SDL_Rect rect;
    if (!SDL_IntersectRect(&rects[i], &to->clip_rect, &rect)) continue;
    for (int y = rect.y; y < rect.y + rect.h; ++y) {
      Uint8* row = (Uint8*)to->pixels + y * to->pitch + 4 * rect.x;
      for (int k = 0; k < 4 * rect.w; ++k) row[k] = kept * row[k] / 255 + added[k % 4];
    }
  }
  return 0;
}

int SDL_SW_BlitTriangle(SDL_Surface* from, SDL_Point* s0, SDL_Point* s1, SDL_Point* s2, SDL_Surface* to,
                        SDL_Point* d0, SDL_Point* d1, SDL_Point* d2, SDL_Color c0, SDL_Color c1,
                        SDL_Color c2) {
  return SDL_Unsupported();
}

int SDL_PrivateUpperBlitScaled(SDL_Surface* from, const SDL_Rect* part, SDL_Surface* to, SDL_Rect* place,
                               SDL_ScaleMode mode) {
  return SDL_Unsupported();
}

int SDL_RenderCopyExF(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Rect* part,
                      const SDL_FRect* place, const double angle, const SDL_FPoint* center,
                      const SDL_RendererFlip flip) {
  return SDL_Unsupported();
}

SDL_Surface* SDLgfx_rotateSurface(SDL_Surface* from, double angle, int smooth, int flipX, int flipY,
                                  const SDL_Rect* place, double cosine, double sine,
                                  const SDL_FPoint* center) {
  return NULL;
}

SDL_Surface* SDL_ConvertSurface(SDL_Surface* from, const SDL_PixelFormat* format, Uint32 flags) {
  return NULL;
}

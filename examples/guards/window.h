// Plays the game in a window, with SDL.
#pragma once

#include "game.h"

namespace museum {

// Until the player closes it. Throws if there is no display.
void play_in_window(Game& game);

}  // namespace museum

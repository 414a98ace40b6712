package ship

import "github.com/sortie-engine/sortie/net/wire"

// Controls say how a game's ships are flown. Give them to its game.Design.
type Controls = wire.Controls

// TwinStick moves a ship with one stick, or with W, A, S and D, and aims and
// fires with the other stick, the mouse or the arrow keys.
var TwinStick = Controls{Analog: true, Aim: true}

package main

import (
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

const fieldHeight = 1080

func drawOrbit() {
	planes := looks.Orbit.Planes
	picture(planes[0].Image, 1920, fieldHeight, 0.75, nebula)
	picture(planes[1].Image, 3200, fieldHeight, 0.75, planet)
	picture(planes[2].Image, 2600, fieldHeight, 0.75, asteroids)
}

func nebula(c *paint.Canvas) {
	c.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
		u, v := x/480, y/480
		swirl := paint.Clouds(u, v+9, 4, 4)
		gas := paint.Clouds(u+1.2*swirl, v+1.2*swirl, 4, 6)
		band := math.Exp(-math.Pow((y+130-170*math.Sin(x*math.Pi/960))/340, 2))
		tint := rgb(0x23246e).Mix(rgb(0x0c5068), ramp(0.35, 0.65, swirl))
		dust := ramp(0.5, 0.7, paint.Clouds(2*u+swirl, 2*v+40, 8, 5))
		return rgb(0x04060f).Plus(tint.Lit((0.12 + band) * ramp(0.2, 0.85, gas) * (1 - 0.65*dust)))
	})
	roll := dice(1)
	for range 520 {
		size := math.Pow(roll(0, 1), 7)
		star := disc(roll(-960, 960), roll(-540, 540), 0.3+size)
		c.Halo(star, rgb(0xb4ccff).Fade(roll(0.25, 0.6)+0.3*size), 2+5*size)
	}
}

// planet is a ringed giant, lit from the upper left, and its moon.
func planet(c *paint.Canvas) {
	const cx, cy, radius = -180, 330, 470
	air := rgb(0x3f9be0)
	c.Halo(disc(cx-8, cy-8, radius-6), air.Fade(0.4), 60)
	globe(c, cx, cy, radius, air, func(u, v float64) paint.Colour {
		storm := paint.Clouds(3*u+20, 7*v, 1<<20, 5)
		belt := paint.Clouds(0.6*u+20, 9*v+1.3*storm, 1<<20, 4)
		return rgb(0x0d2350).Mix(rgb(0x1f6088), ramp(0.3, 0.6, belt)).Mix(rgb(0x5f93a8), ramp(0.55, 0.8, belt))
	})
	c.Shade(func(x, y float64, under paint.Colour) paint.Colour {
		u, v := tilt(x-cx, y-cy)
		r := math.Hypot(u, v/0.2) / radius
		if r < 1.25 || r > 2.15 || v < 0 && math.Hypot(u, v) < radius {
			return under
		}
		grooves := ramp(0.25, 0.75, paint.Clouds(5, 16*r, 8, 4)) * ramp(0.015, 0.04, math.Abs(r-1.78))
		shade := 1 - 0.7*ramp(100, 800, u)
		return rgb(0x587a9c).Lit(shade).Fade(0.6 * grooves * ramp(1.25, 1.35, r) * ramp(2.15, 2, r)).Over(under)
	})
	globe(c, -1130, -270, 62, air.Lit(0.3), func(u, v float64) paint.Colour {
		return rgb(0x262f48).Mix(rgb(0x5b6885), ramp(0.3, 0.7, paint.Clouds(3*u+9, 3*v, 1<<20, 5)))
	})
}

// tilt turns a point into the plane of the planet's equator.
func tilt(x, y float64) (u, v float64) {
	sin, cos := math.Sincos(-0.3)
	return x*cos + y*sin, y*cos - x*sin
}

func globe(c *paint.Canvas, cx, cy, radius float64, air paint.Colour, ground func(u, v float64) paint.Colour) {
	c.Near(disc(cx, cy, radius), 2, func(x, y, d float64, under paint.Colour) paint.Colour {
		nx, ny := (x-cx)/radius, (y-cy)/radius
		nz := math.Sqrt(max(1-nx*nx-ny*ny, 0))
		day := ramp(-0.1, 1, -0.62*nx-0.7*ny+0.3*nz)
		u, v := tilt(nx, ny)
		lit := ground(u/(0.6+0.4*nz), v-0.2*nz).Lit(0.08 + 0.85*day).Plus(air.Lit((1 - nz) * (1 - nz) * (1 - nz) * (0.06 + 0.7*day)))
		return lit.Fade(c.Cover(d)).Over(under)
	})
}

// asteroids keep to the edges and stay dim, so that nobody takes them for enemies.
func asteroids(c *paint.Canvas) {
	roll := dice(2)
	for i := range 46 {
		far := math.Pow(roll(0, 1), 2)
		x, y, r := roll(-1300, 1300), (545-130*far)*float64(1-i%2*2), roll(14, 60)*(1-0.8*far)
		var corners []float64
		for k := range 9 {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / 9)
			reach := r * roll(0.7, 1.1)
			corners = append(corners, x+1.25*reach*cos, y+reach*sin)
		}
		c.Gem(polygon(corners...), iron, r*0.45)
	}
	c.Haze(rgb(0x070c1c), 0.6)
}

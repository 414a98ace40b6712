package pattern

import (
	"bufio"
	"context"
	"fmt"
	"html"
	"io"
	"path/filepath"
)

// WriteCSV runs the pattern, and prints tick,x,y for every bullet.
func WriteCSV(ctx context.Context, to io.Writer, o Options) (full bool, err error) {
	w := bufio.NewWriter(to)
	fmt.Fprintln(w, "tick,x,y") // held in the buffer, so that a mistake in the file prints nothing
	full, err = Run(ctx, o, func(tick int, bullets []Bullet) (err error) {
		for _, b := range bullets {
			_, err = fmt.Fprintf(w, "%d,%.3f,%.3f\n", tick, b.X, b.Y)
		}
		return err
	})
	if err != nil {
		return full, err
	}
	return full, w.Flush()
}

// The picture is the part of the frame that a match shows, as it shows it.
const (
	ahead, behind, aside = 480, 160, 180
	maxTrail             = 40_000 // points in all the trails
)

func inPicture(p Point) bool { return p.Y < ahead && p.Y > -behind && p.X < aside && p.X > -aside }

// WriteSVG runs the pattern, and draws the bullets' trails, and the bullets
// themselves at the tick when most were in view.
func WriteSVG(ctx context.Context, to io.Writer, o Options) (full bool, err error) {
	var trails [][]Point
	var busiest []Point
	trailOf, points, at := map[uint32]int{}, 0, 0
	full, err = Run(ctx, o, func(tick int, bullets []Bullet) error {
		var inView []Point
		for _, b := range bullets {
			if !inPicture(b.Point) {
				delete(trailOf, b.ID)
				continue
			}
			inView = append(inView, b.Point)
			if points == maxTrail {
				continue
			}
			if _, ok := trailOf[b.ID]; !ok {
				trailOf[b.ID], trails = len(trails), append(trails, nil)
			}
			trails[trailOf[b.ID]], points = append(trails[trailOf[b.ID]], b.Point), points+1
		}
		if len(inView) > len(busiest) {
			busiest, at = inView, tick
		}
		return nil
	})
	if err != nil {
		return full, err
	}

	w, name := bufio.NewWriter(to), html.EscapeString(filepath.Base(o.File))
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%d %d %d %d" width="1040">`+"\n", -ahead, -aside, ahead+behind, 2*aside)
	fmt.Fprintf(w, "<title>%s</title>\n", name)
	fmt.Fprintf(w, `<rect x="%d" y="%d" width="100%%" height="100%%" fill="#0f1629"/>`+"\n", -ahead, -aside)
	fmt.Fprint(w, `<path fill="none" stroke="#7a5cc7" stroke-width=".5" opacity=".4" d="`)
	for _, trail := range trails {
		fmt.Fprint(w, "\nM")
		for _, p := range trail {
			fmt.Fprintf(w, "%.0f %.0f ", -p.Y, p.X)
		}
	}
	fmt.Fprint(w, `"/>`+"\n"+`<path stroke="#ff4fa3" stroke-width="5" stroke-linecap="round" d="`)
	for _, p := range busiest {
		fmt.Fprintf(w, "M%.0f %.0fh0", -p.Y, p.X)
	}
	fmt.Fprintln(w, `"/>`+"\n"+`<circle r="10" fill="none" stroke="#ffd23f" stroke-width="3"/>`)
	fmt.Fprintf(w, `<path d="M%.0f %.0fl-18-7v14z" fill="#4cc9f0"/>`+"\n", 9-Target.Y, Target.X)
	fmt.Fprintf(w, `<text x="%d" y="%d" font-family="sans-serif" font-size="12" fill="#c9d4ee">%s: %d bullets in view at tick %d</text>`+"\n</svg>\n",
		8-ahead, 18-aside, name, len(busiest), at)
	return full, w.Flush()
}

package script_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	. "github.com/sortie-engine/sortie/systems/script"
)

func file(text string) fs.FS { return fstest.MapFS{"p.xml": {Data: []byte(text)}} }

// top is a file whose top action is on line 2, followed by other definitions.
func top(action string, more ...string) string {
	return "<bulletml>\n<action label='top'>" + action + "</action>\n" + strings.Join(more, "\n") + "</bulletml>"
}

func fire(direction, speed, action string) string {
	if action != "" {
		action = "<action>" + action + "</action>"
	}
	return "<fire><direction type='absolute'>" + direction + "</direction><speed>" + speed + "</speed><bullet>" + action + "</bullet></fire>"
}

var curls = top("<repeat><times>4</times><action>" +
	fire("360*$rand", "4", "<changeDirection><direction type='sequence'>2</direction><term>20</term></changeDirection>") +
	"<wait>3</wait></action></repeat>")

func playFile(t *testing.T, text string, options ...Option) scene {
	t.Helper()
	return play(t, Pattern(file(text), "p.xml", dot, append(options, Zoom(fixed.One))...))
}

func TestABulletOfAPatternFliesAsItsFileSays(t *testing.T) {
	for name, c := range map[string]struct {
		file string
		x, y int // after 60 ticks of flight
	}{
		"down is left": {top(fire("180", "2", "")), 880, 500},
		"horizontal":   {strings.Replace(top(fire("270", "2", "")), "<bulletml>", "<bulletml type='horizontal'>", 1), 880, 500},
		"formula":      {top(fire("(1+2)*30", " -(-4)*$rank % 3 + 1/3*3 - $rand*4 ", "")), 1000, 620},
		"changeSpeed":  {top(fire("180", "0", "<changeSpeed><speed>2</speed><term>20</term></changeSpeed>")), 901, 500},
		"sequence":     {top(fire("180", "1", "<changeSpeed><speed type='sequence'>.1</speed><term>10</term></changeSpeed>")), 886, 500},
		"turn": {
			top(fire("180", "1", "<wait>29</wait><changeDirection><direction type='relative'>-90</direction><term>1</term></changeDirection>")), 970, 530,
		},
		"accel": {top(fire("180", "0", "<accel><horizontal>2</horizontal><vertical>-2</vertical><term>20</term></accel>")), 1099, 599},
		"parameters": {top("<actionRef label='a'><param>45</param></actionRef>",
			"<action label='a'><fireRef label='f'><param>$1*2</param></fireRef></action>",
			"<fire label='f'><direction type='absolute'>$1</direction><bulletRef label='b'><param>$1/30</param></bulletRef></fire>",
			"<bullet label='b'><speed>0</speed><action><changeSpeed><speed>$1</speed><term>1</term></changeSpeed></action></bullet>"), 1000, 677},
	} {
		s := playFile(t, c.file, Rand(25*fixed.Percent))
		s.Run(61)
		near(t, name, s.dots()[0], c.x, c.y)
	}
}

func TestAPatternFiresAsManyAsItSays(t *testing.T) {
	const shot, next = "<fire><bullet/></fire>", "<fire><direction type='sequence'>10</direction><bullet/></fire>"
	two := top("<wait>4</wait>", "<action label='top2'><repeat><times>9</times><action>"+shot+"<wait>2</wait></action></repeat></action>")
	for name, c := range map[string]struct {
		file    string
		options []Option
		want    int
	}{
		"repeat":               {top("<repeat><times>2.9</times><action>" + next + "</action></repeat>"), nil, 2},
		"repeat runs once":     {top("<repeat><times>0</times><action>" + shot + "</action></repeat>"), nil, 1},
		"rank":                 {top("<repeat><times>10*$rank</times><action>" + shot + "</action></repeat>"), []Option{Rank(70 * fixed.Percent)}, 7},
		"the first top ends":   {two, nil, 3},
		"whole":                {two, []Option{Whole}, 9},
		"vanish ends it":       {top(shot + "<vanish/><wait>1</wait>" + shot), nil, 1},
		"a bullet vanishes":    {top(fire("0", "1", shot+shot+"<vanish/>")), nil, 2},
		"recursion that waits": {top("<actionRef label='a'><param>1</param></actionRef>", "<action label='a'>"+shot+"<wait>$1</wait><actionRef label='a'><param>$1*2</param></actionRef></action>"), nil, 5},
		"late division by 0":   {top("<actionRef label='a'><param>0</param></actionRef>", "<action label='a'><wait>9/$1</wait>"+shot+"</action>"), nil, 1},
	} {
		s := playFile(t, c.file, c.options...)
		s.Run(30)
		gt.Equal(t, name, len(s.All("dot")), c.want)
		gt.Equal(t, name+": the actor lives", s.Has(s.actor), true)
	}
}

func TestRunawayPatternsStopAtTheLimits(t *testing.T) {
	for _, text := range []string{
		top("<fire><bulletRef label='b'/></fire>", "<bullet label='b'><speed>0</speed><action><repeat><times>99999999</times><action><fire><bulletRef label='b'/></fire></action></repeat></action></bullet>"),
		top("<repeat><times>999999999</times><action><repeat><times>999999999</times><action>" + fire("0", "0", "") + "</action></repeat></action></repeat>"),
		top(fire("0", "0", "") + "<wait>$rand</wait><actionRef label='top'/>"),
	} {
		s := playFile(t, text)
		s.Run(4)
		if n := len(s.All("dot")); n < 9000 || n > 10_000 {
			t.Errorf("%d bullets, want the entity limit", n)
		}
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	body := "<!DOCTYPE bulletml SYSTEM \"http://127.0.0.1:1/bulletml.dtd\">\r\n<!-- 弾幕 -->\r\n<b:bulletml xmlns:b='urn:x' xmlns='urn:x'>" +
		"<action label='top'><fireRef label='弾'/></action><fire label='弾'><speed>\r\n1 <!-- and --> + 1</speed><bullet/></fire></b:bulletml>\r\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "utf-8": unicode.UTF8BOM, "Shift_JIS": japanese.ShiftJIS, "EUC-JP": japanese.EUCJP,
		"UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "utf-16": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		// Saved again by an editor, under the old declaration.
		"Unicode": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "CP932": unicode.UTF8BOM,
	} {
		text, err := e.NewEncoder().String(fmt.Sprintf("<?xml version='1.0' encoding='%s'?>\r\n%s", name, body))
		gt.Must(t, err)
		s := playFile(t, text)
		s.Player(1).Pos = fixed.Pixels(0, 485)
		s.Run(61)
		near(t, name, s.dots()[0], 880, 500)
	}
}

func TestAMistakeInAFileGivesItsLineAndCause(t *testing.T) {
	doubling := []string{"<action label='a0'><vanish/></action>"}
	for i := range 40 {
		doubling = append(doubling, fmt.Sprintf("<action label='a%d'><actionRef label='a%d'/><actionRef label='a%[2]d'/></action>", i+1, i))
	}
	for want, text := range map[string]string{
		"p.xml:1: a file holds one <bulletml>":                           "",
		"p.xml:1: this is no BulletML file":                              "<svg/>",
		"p.xml:1: nothing would be fired":                                "<bulletml><action/></bulletml>",
		"p.xml:2: this is not well-formed XML":                           top("<wait>1"),
		`p.xml:2: <action> cannot hold <fier>: did you mean "fire"?`:     top("<fier/>"),
		`p.xml:2: <actionRef> has no attribute "lable"`:                  top("<actionRef lable='a'/>"),
		`cannot have the type "absolut": did you mean "absolute"?`:       top("<fire><speed type='absolut'>1</speed></fire>"),
		`p.xml:2: no <bullet> has the label "sead": did you mean "seed"`: top("<fire><bulletRef label='sead'/></fire>", "<bullet label='seed'/>"),
		"p.xml:2: <fire> needs a <bullet> or <bulletRef>":                top("<fire/>"),
		"p.xml:2: <repeat> holds only one <action> or <actionRef>":       top("<repeat><times>1</times><action/><action/></repeat>"),
		`p.xml:2: <action> holds the text "30"`:                          top("30"),
		`p.xml:3: the action "top" calls itself for ever, and never`:     top("<actionRef label='a'/>", "<action label='a'><actionRef label='top'/></action>"),
		"there is a division by zero":                                    top("<wait>1/($rank-0.5)</wait>"),
		"write a fraction with a point":                                  top("<wait>1,5</wait>"),
		"$rnak is none of":                                               top("<wait>$rnak</wait>"),
		"a closing bracket is missing":                                   top("<wait>(1+2</wait>"),
		"p.xml:2: <wait>: a number or a formula is missing":              top("<wait/>"),
		"at most 500 characters":                                         top("<wait>" + strings.Repeat("(", 999) + "</wait>"),
		"nest more than 64 deep":                                         top(strings.Repeat("<action>", 99)),
		"more than 20000 steps":                                          top("<actionRef label='a40'/>", doubling...),
		`<speed> has no attribute "TYPE": did you mean "type"?`:          top("<fire><speed TYPE='relative'>1</speed></fire>"),
		`<speed> has the attribute "type" twice`:                         top("<fire><speed type='relative' type='absolute'>1</speed></fire>"),
		`p.xml:2: this is not well-formed XML: write a plain " in place`: top("<actionRef label=“a”/>"),
		"write a plain space in place of U+00A0":                         top("<actionRef\u00a0label='a'/>"),
		"write a plain - in place of –":                                  top("<wait>2 – 1</wait>"),
		"or declare its encoding":                                        top("<actionRef label='\x92\x65'/>"),
		`p.xml:1: the encoding "ANSI" is not known`:                      "<?xml version='1.0' encoding='ANSI'?>" + top(""),
		"save it as UTF-8":                                               "<\x00b\x00",
		`p.xml:2: <action> holds the text "CR"`:                          strings.ReplaceAll(top("CR"), "\n", "\r"),
		"larger than 1048576 bytes":                                      top(strings.Repeat(" ", 1<<20)),
	} {
		_, err := game.NewRules(actor(Pattern(file(text), "p.xml", dot)))
		gt.Says(t, err, want)
	}
	_, err := game.NewRules(actor(Pattern(file(""), "q.xml", dot)))
	gt.Says(t, err, "q.xml", "does not exist")
}

// FuzzPattern holds every file to an error with a line, or to a match that runs.
func FuzzPattern(f *testing.F) {
	f.Add(curls)
	f.Add(top(fire("$1", "1/$2", "<accel><vertical type='sequence'>999999</vertical><term>-1</term></accel><actionRef label='top'/>") + "<wait>1</wait>"))
	f.Add(top("<fireRef label='f'><param>1</param></fireRef><changeSpeed><speed type='relative'>9</speed><term>9</term></changeSpeed>", "<fire label='f'><bullet/></fire>"))
	f.Fuzz(func(t *testing.T, text string) {
		kind := actor(Pattern(file(text), "p.xml", dot))
		if _, err := game.NewRules(kind); err != nil {
			gt.Says(t, err, "p.xml:")
			return
		}
		a := gt.New(t, 1, "game.entity_limit = 200", kind)
		a.Spawn("actor", 980, 480)
		a.Run(20)
	})
}

package bulletml

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/suggest"
)

// A number is counted in billionths, and held within ± a billion.
type number int64

const (
	one     number = 1_000_000_000
	largest        = one * one
)

func clamp(n number) number { return min(max(n, -largest), largest) }

// mulDiv returns a × b / c to the nearest, or 0 if c is 0.
func mulDiv(a, b, c number) number {
	if c == 0 {
		return 0
	}
	divisor := uint64(max(c, -c))
	hi, lo := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	lo, carry := bits.Add64(lo, divisor/2, 0)
	n := largest
	if hi+carry < divisor {
		quotient, _ := bits.Div64(hi+carry, lo, divisor)
		n = number(min(quotient, uint64(largest)))
	}
	if a^b^c < 0 {
		return -n
	}
	return n
}

// whole drops the fraction, but lets 1/3*3 be 1.
func (n number) whole() int64 { return int64((n + one/1_000_000) / one) }

// A formula is a tree of arithmetic. What is constant in it has been worked out.
type formula struct {
	op          byte // one of + - * / %, or below
	value       number
	left, right *formula
}

const (
	opConstant = iota
	opRandom
	opParam // value is its index
)

// eval takes a parameter that was not passed as 1, and a division by zero as 0.
func (f *formula) eval(params []int64, rng *ecs.Rand) number {
	switch f.op {
	case opConstant:
		return f.value
	case opRandom:
		return ecs.Between(rng, 0, one-1)
	case opParam:
		if int(f.value) < len(params) {
			return clamp(number(params[f.value]))
		}
		return one
	}
	a, b := f.left.eval(params, rng), f.right.eval(params, rng)
	switch {
	case f.op == '+':
		return clamp(a + b)
	case f.op == '-':
		return clamp(a - b)
	case f.op == '*':
		return mulDiv(a, b, one)
	case f.op == '/':
		return mulDiv(a, one, b)
	case b == 0:
		return 0
	}
	return a % b
}

// maxFormula is the most bytes in a formula, which also bounds its depth.
const maxFormula = 500

// variables are the values of $rank, and of $rand if that is fixed.
type variables struct {
	rank number
	rand *number
}

type parser struct {
	variables
	rest string
	err  error
}

func parseFormula(text string, v variables) (*formula, error) {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > maxFormula {
		return nil, fmt.Errorf("a formula has at most %d characters", maxFormula)
	}
	if text == "" {
		return nil, errors.New("a number or a formula is missing")
	}
	p := parser{variables: v, rest: text}
	f := p.sum()
	if p.rest != "" {
		p.fail("an operator")
	}
	if p.err != nil {
		return nil, fmt.Errorf("in the formula %.60q, %w", text, p.err)
	}
	return f, nil
}

func (p *parser) fail(wanted string) {
	advice, odd := suggest.Retype(p.rest)
	switch {
	case p.err != nil:
	case odd:
		p.err = errors.New(advice)
	case p.rest == "":
		p.err = fmt.Errorf("%s is missing at the end", wanted)
	case p.rest[0] == ',':
		p.err = errors.New("there is a comma: write a fraction with a point, as in 1.5")
	default:
		p.err = fmt.Errorf("%s must stand in place of %.12q", wanted, p.rest)
	}
}

// take passes over the next character if it is one of these, and returns it or 0.
func (p *parser) take(these string) byte {
	p.rest = strings.TrimLeft(p.rest, " ")
	if p.err != nil || p.rest == "" || strings.IndexByte(these, p.rest[0]) < 0 {
		return 0
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

// span passes over a run of these characters, and returns it.
func (p *parser) span(these string) string {
	all := p.rest
	p.rest = strings.TrimLeft(all, these)
	return all[:len(all)-len(p.rest)]
}

func (p *parser) sum() *formula     { return p.chain("+-", p.product) }
func (p *parser) product() *formula { return p.chain("*/%", p.factor) }

func (p *parser) chain(operators string, operand func() *formula) *formula {
	f := operand()
	for op := p.take(operators); op != 0; op = p.take(operators) {
		f = p.join(op, f, operand())
	}
	return f
}

func (p *parser) join(op byte, left, right *formula) *formula {
	f := &formula{op: op, left: left, right: right}
	if (op == '/' || op == '%') && *right == (formula{}) && p.err == nil {
		p.err = errors.New("there is a division by zero")
	}
	if left.op == opConstant && right.op == opConstant {
		return &formula{value: f.eval(nil, nil)}
	}
	return f
}

func (p *parser) factor() *formula {
	switch p.take("+-($") {
	case '+':
		return p.factor()
	case '-':
		return p.join('-', &formula{}, p.factor())
	case '(':
		f := p.sum()
		if p.take(")") == 0 {
			p.fail("a closing bracket")
		}
		return f
	case '$':
		return p.variable()
	}
	return &formula{value: p.number()}
}

const digits = "0123456789"

func (p *parser) variable() *formula {
	switch name := p.span(digits + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"); {
	case name == "rank":
		return &formula{value: p.rank}
	case name == "rand" && p.rand != nil:
		return &formula{value: *p.rand}
	case name == "rand":
		return &formula{op: opRandom}
	case len(name) == 1 && '1' <= name[0] && name[0] <= '9':
		return &formula{op: opParam, value: number(name[0] - '1')}
	case p.err == nil:
		p.err = fmt.Errorf("$%.20s is none of $rank, $rand and $1 to $9", name)
	}
	return &formula{value: one}
}

func (p *parser) number() number {
	whole, fraction := p.span(digits), ""
	if rest, ok := strings.CutPrefix(p.rest, "."); ok {
		p.rest = rest
		fraction = p.span(digits)
	}
	if whole+fraction == "" {
		p.fail("a number")
		return one
	}
	n, err := strconv.ParseInt(whole+(fraction + "000000000")[:9], 10, 64)
	if (err != nil || number(n) > largest) && p.err == nil {
		p.err = errors.New("a number is more than a billion")
	}
	return clamp(number(n))
}

// Gen writes the AVX2 kernels of package vector. It is a module of its own, so
// that the library does not depend on avo.
package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectorBytes = 32
	runVectors  = 4 // the vectors in a vector.Run
	runShift    = 7 // log2 of its bytes
	findVectors = 2 // the vectors in a step of find
)

func main() {
	b.ConstraintExpr("!purego")
	orShifted()
	find(1, b.VPBROADCASTB, b.VPCMPEQB)
	find(2, b.VPBROADCASTW, b.VPCMPEQW)
	mark(1, b.MOVBLZX)
	mark(2, b.MOVWLZX)
	b.Generate()
}

func load(param string) reg.Register     { return b.Load(b.Param(param), b.GP64()) }
func loadBase(param string) reg.Register { return b.Load(b.Param(param).Base(), b.GP64()) }

func vectors(n int) []reg.VecVirtual {
	v := make([]reg.VecVirtual, n)
	for i := range v {
		v[i] = b.YMM()
	}
	return v
}

// orShifted reads each word once. Its bits that stay in the word collect in low, and
// those that move to the word before in high, which joins low once for each class.
func orShifted() {
	b.TEXT("orShiftedAVX2", b.NOSPLIT, "func(found *[16]uint64, limit int, row *uint64, value, start int, classes *[3]uint32, count int, parts *uint32)")
	b.Pragma("noescape")
	found, row, value, start := load("found"), load("row"), load("value"), load("start")
	limit := load("limit")
	class, count, parts := load("classes"), load("count"), load("parts")
	low, high := vectors(runVectors), vectors(runVectors)
	run, part, end := b.GP64(), b.GP64(), b.GP64()

	b.Label("class")
	b.MOVL(operand.Mem{Base: class}, run.As32())
	b.MOVL(operand.Mem{Base: class, Disp: 4}, part.As32())
	b.MOVL(operand.Mem{Base: class, Disp: 8}, end.As32())
	b.XORQ(value, run)
	b.CMPQ(run, limit)
	b.JAE(operand.LabelRef("next"))
	b.SHLQ(operand.U8(runShift), run)
	b.ADDQ(found, run)
	for i := range low {
		b.VMOVDQU(operand.Mem{Base: run, Disp: i * vectorBytes}, low[i])
		b.VPXOR(high[i], high[i], high[i])
	}

	b.Label("part")
	at, shift, right, left := b.GP64(), b.GP64(), b.XMM(), b.XMM()
	b.MOVL(operand.Mem{Base: parts, Index: part, Scale: 4}, shift.As32())
	b.MOVQ(start, at)
	b.SUBQ(shift, at)
	b.MOVL(at.As32(), shift.As32())
	b.SHRQ(operand.U8(6), at)
	b.ANDL(operand.U8(63), shift.As32())
	b.VMOVQ(shift, right)
	b.XORL(operand.U8(63), shift.As32())
	b.INCL(shift.As32())
	b.VMOVQ(shift, left)
	for i := range low {
		words, moved := b.YMM(), b.YMM()
		b.VMOVDQU(operand.Mem{Base: row, Index: at, Scale: 8, Disp: i * vectorBytes}, words)
		b.VPSLLQ(left, words, moved)
		b.VPSRLQ(right, words, words)
		b.VPOR(moved, high[i], high[i])
		b.VPOR(words, low[i], low[i])
	}
	b.INCQ(part)
	b.CMPQ(part, end)
	b.JB(operand.LabelRef("part"))

	for i := range low {
		next := b.YMM()
		if i+1 < len(low) {
			b.VPERM2I128(operand.U8(0x21), high[i+1], high[i], next)
		} else {
			b.VPERM2I128(operand.U8(0x81), high[i], high[i], next)
		}
		b.VPALIGNR(operand.U8(8), high[i], next, next)
		b.VPOR(next, low[i], low[i])
		b.VMOVDQU(low[i], operand.Mem{Base: run, Disp: i * vectorBytes})
	}

	b.Label("next")
	b.ADDQ(operand.U8(12), class)
	b.DECQ(count)
	b.JNZ(operand.LabelRef("class"))
	b.VZEROUPPER()
	b.RET()
}

// find reads back from its end, a vector at a time, and turns each round.
func find(width int, broadcast func(...operand.Op), compare func(...operand.Op)) {
	reversal := b.GLOBL(fmt.Sprint("reversal", 8*width), b.RODATA|b.NOPTR)
	for i := range 16 {
		b.DATA(i, operand.U8(16-width-i/width*width+i%width))
	}
	b.TEXT(fmt.Sprintf("find%dAVX2", 8*width), b.NOSPLIT, fmt.Sprintf("func(front, back []uint%d, want uint32) bool", 8*width))
	b.Pragma("noescape")
	front, back := loadBase("front"), loadBase("back")
	end := b.Load(b.Param("front").Len(), b.GP64())
	b.LEAQ(operand.Mem{Base: back, Index: end, Scale: uint8(width)}, back)
	b.LEAQ(operand.Mem{Base: front, Index: end, Scale: uint8(width)}, end)
	want, order := b.YMM(), b.YMM()
	b.VMOVD(b.Load(b.Param("want"), b.GP32()), want.AsX())
	broadcast(want.AsX(), want)
	b.VBROADCASTI128(reversal, order)

	b.Label("step")
	hits := vectors(findVectors)
	for i, hit := range hits {
		sought := b.YMM()
		b.VPERMQ(operand.U8(0x4e), operand.Mem{Base: back, Disp: -(i + 1) * vectorBytes}, hit)
		b.VPXOR(operand.Mem{Base: front, Disp: i * vectorBytes}, want, sought)
		b.VPSHUFB(order, hit, hit)
		compare(sought, hit, hit)
		if i > 0 {
			b.VPOR(hit, hits[0], hits[0])
		}
	}
	mask := b.GP32()
	b.VPMOVMSKB(hits[0], mask)
	b.TESTL(mask, mask)
	b.JNZ(operand.LabelRef("done"))
	b.ADDQ(operand.U8(findVectors*vectorBytes), front)
	b.SUBQ(operand.U8(findVectors*vectorBytes), back)
	b.CMPQ(front, end)
	b.JB(operand.LabelRef("step"))

	b.Label("done")
	result := b.GP8()
	b.TESTL(mask, mask)
	b.SETNE(result)
	b.Store(result, b.ReturnIndex(0))
	b.VZEROUPPER()
	b.RET()
}

// mark stores a byte for each value, which no later store has to wait for, and then packs the bytes into bits.
func mark(width int, loadValue func(from, to operand.Op)) {
	b.TEXT(fmt.Sprintf("mark%dAVX2", 8*width), b.NOSPLIT,
		fmt.Sprintf("func(set *uint64, words int, scratch *uint8, total *uint%d, parts *[2]int32, count int)", 8*width))
	b.Pragma("noescape")
	set, words, scratch := load("set"), load("words"), load("scratch")
	total, part, count := load("total"), load("parts"), load("count")
	for _, step := range []int{6, 1} { // from the last part, since the first need the newest values
		loop, test := fmt.Sprint("store", step), fmt.Sprint("test", step)
		b.JMP(operand.LabelRef(test))
		b.Label(loop)
		values := make([]reg.GPVirtual, step)
		for i := range values {
			values[i] = b.GP64()
			b.MOVLQSX(operand.Mem{Base: part, Index: count, Scale: 8, Disp: -8 * (i + 1)}, values[i])
			loadValue(operand.Mem{Base: total, Index: values[i], Scale: uint8(width)}, values[i].As32())
			b.XORL(operand.Mem{Base: part, Index: count, Scale: 8, Disp: 4 - 8*(i+1)}, values[i].As32())
		}
		for _, value := range values {
			b.MOVB(operand.U8(0xff), operand.Mem{Base: scratch, Index: value, Scale: 1})
		}
		b.SUBQ(operand.U8(step), count)
		b.Label(test)
		b.CMPQ(count, operand.U8(step))
		b.JAE(operand.LabelRef(loop))
	}
	zero, bytes, bits := b.YMM(), b.YMM(), []reg.GPVirtual{b.GP64(), b.GP64()}
	b.VPXOR(zero, zero, zero)

	b.Label("pack")
	for i, half := range bits {
		b.VMOVDQU(operand.Mem{Base: scratch, Disp: i * vectorBytes}, bytes)
		b.VMOVDQU(zero, operand.Mem{Base: scratch, Disp: i * vectorBytes})
		b.VPMOVMSKB(bytes, half.As32())
	}
	b.SHLQ(operand.U8(32), bits[1])
	b.ORQ(bits[1], bits[0])
	b.ORQ(bits[0], operand.Mem{Base: set})
	b.ADDQ(operand.U8(2*vectorBytes), scratch)
	b.ADDQ(operand.U8(8), set)
	b.DECQ(words)
	b.JNZ(operand.LabelRef("pack"))
	b.VZEROUPPER()
	b.RET()
}

//go:build !purego

#include "textflag.h"

// STOPS sets each lane of dst whose slot is 0 or has the tag. X0 is zero, X1 the tag and X2 its mask.
#define STOPS(offset, dst) \
	MOVO    offset(AX), dst; \
	MOVO    dst, X7;         \
	PAND    X2, dst;         \
	PCMPEQL X0, X7;          \
	PCMPEQL X1, dst;         \
	POR     X7, dst

// func SkipMismatches(starts, hashes []uint32, addresses []uintptr, tagShift uint8)
TEXT ·SkipMismatches(SB), NOSPLIT, $0-73
	MOVQ    starts_base+0(FP), DI
	MOVQ    hashes_base+24(FP), SI
	MOVQ    hashes_len+32(FP), R8
	MOVQ    addresses_base+48(FP), R9
	MOVBQZX tagShift+72(FP), AX
	MOVQ    AX, X8
	PXOR    X0, X0
	PCMPEQL X2, X2
	PSLLL   X8, X2
	XORQ    BX, BX
	JMP     test

next:
	MOVL   (SI)(BX*4), X1
	PSLLL  X8, X1
	PSHUFD $0, X1, X1
	MOVQ   (R9)(BX*8), AX
	MOVQ   AX, CX
	ANDQ   $-64, AX
	STOPS(0, X3)
	STOPS(16, X4)
	STOPS(32, X5)
	STOPS(48, X6)

	// Take a bit for each slot of the cache line, and one for its end. Drop those before the address.
	PACKSSLW X4, X3
	PACKSSLW X6, X5
	PACKSSWB X5, X3
	PMOVMSKB X3, DX
	ORL      $0x10000, DX
	ANDL     $63, CX
	SHRL     $2, CX
	SHRL     CX, DX
	BSFL     DX, DX
	ADDL     DX, (DI)(BX*4)
	INCQ     BX

test:
	CMPQ BX, R8
	JB   next
	RET

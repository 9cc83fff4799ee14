//go:build linux && amd64 && !race && !asan && !msan

#include "go_asm.h"
#include "textflag.h"

#define SYS_rt_sigreturn 15
#define SYS_clone 56
#define SYS_prctl 157
#define SYS_arch_prctl 158
#define SYS_gettid 186
#define SYS_futex 202

#define ARCH_GET_FS 0x1003
#define PR_GET_TID_ADDRESS 40
#define FUTEX_WAIT_PRIVATE 128

// CLONE_VM, FS, FILES, SIGHAND, THREAD, SYSVSEM, SETTLS and CHILD_CLEARTID, as pthread_create gives.
#define THREAD_FLAGS 0x2d0f00

// These are the offsets of g.m and m.procid in the Go runtime. stopThreads checks them.
#define G_M 48
#define M_PROCID 64

// RUNTIME_ID sets AX to the address of the calling thread's m.procid, or to 0. It defines the label known.
#define RUNTIME_ID \
	MOVQ  TLS, CX           \
	MOVQ  0(CX)(TLS*1), AX  \
	TESTQ AX, AX            \
	JZ    known             \
	MOVQ  G_M(AX), AX       \
	TESTQ AX, AX            \
	JZ    known             \
	ADDQ  $M_PROCID, AX     \
known:

// handler is called by the kernel, with the address of the saved registers in DX. It fills in an element of threads.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ  DX, R12
	MOVL  ·round(SB), R13
	MOVL  $1, AX
	LOCK
	XADDL AX, ·claimed(SB)
	IMULQ $thread__size, AX
	LEAQ  ·threads(SB), BX
	ADDQ  AX, BX
	MOVQ  R12, thread_context(BX)

	MOVL $ARCH_GET_FS, DI
	LEAQ thread_tls(BX), SI
	MOVL $SYS_arch_prctl, AX
	SYSCALL

	MOVQ $0, thread_exitWord(BX)
	MOVL $PR_GET_TID_ADDRESS, DI
	LEAQ thread_exitWord(BX), SI
	MOVL $SYS_prctl, AX
	SYSCALL

	MOVL $SYS_gettid, AX
	SYSCALL
	MOVQ AX, thread_id(BX)

	RUNTIME_ID
	MOVQ AX, thread_runtimeID(BX)

	LOCK
	INCL ·stopped(SB)
	JMP  resume<>(SB)

// resume waits while round is R13, and then has the kernel load the registers that are saved at R12.
// That also restores the thread's signal mask and signal stack. It uses no stack.
TEXT resume<>(SB), NOSPLIT|NOFRAME, $0
wait:
	CMPL R13, ·round(SB)
	JNE  done
	LEAQ ·round(SB), DI
	MOVL $FUTEX_WAIT_PRIVATE, SI
	MOVL R13, DX
	XORL R10, R10
	MOVL $SYS_futex, AX
	SYSCALL
	JMP  wait

done:
	MOVQ R12, SP
	MOVL $SYS_rt_sigreturn, AX
	SYSCALL
	INT  $3

// func startThread(context, tls, exitWord uintptr, round uint32) int
TEXT ·startThread(SB), NOSPLIT|NOFRAME, $0-40
	MOVQ  context+0(FP), R12
	MOVL  round+24(FP), R13
	MOVL  $THREAD_FLAGS, DI
	MOVQ  R12, SI
	XORL  DX, DX
	MOVQ  exitWord+16(FP), R10
	MOVQ  tls+8(FP), R8
	MOVL  $SYS_clone, AX
	SYSCALL
	TESTQ AX, AX
	JZ    child
	MOVQ  AX, ret+32(FP)
	RET

child:
	JMP resume<>(SB)

// func sys(number, a, b, c, d uintptr) int
TEXT ·sys(SB), NOSPLIT|NOFRAME, $0-48
	MOVQ number+0(FP), AX
	MOVQ a+8(FP), DI
	MOVQ b+16(FP), SI
	MOVQ c+24(FP), DX
	MOVQ d+32(FP), R10
	SYSCALL
	MOVQ AX, ret+40(FP)
	RET

// func handlerAddress() uintptr
TEXT ·handlerAddress(SB), NOSPLIT|NOFRAME, $0-8
	LEAQ handler<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

// func ownRuntimeID() uintptr
TEXT ·ownRuntimeID(SB), NOSPLIT|NOFRAME, $0-8
	RUNTIME_ID
	MOVQ AX, ret+0(FP)
	RET

// func replaceWord(address, old, replacement uintptr) bool
TEXT ·replaceWord(SB), NOSPLIT|NOFRAME, $0-25
	MOVQ     address+0(FP), BX
	MOVQ     old+8(FP), AX
	MOVQ     replacement+16(FP), CX
	LOCK
	CMPXCHGQ CX, (BX)
	SETEQ    ret+24(FP)
	RET

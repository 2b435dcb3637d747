# A boot sector that runs one static Linux program with one thread, in ring 0 and without interrupts.
#
# machine.py defines the symbols in capitals that are not defined here. It follows this sector with an image
# of memory from STACK on: the stack that Linux would hand the program, and then the program's segments.
# Any fault but a breakpoint stops the machine, since there is no handler for it.

        .intel_syntax noprefix
        .set PAGE_TABLES, 0x1000
        .set PRINTER, 0x378
        .set DISK, 0x1f0
        .set EFER, 0xc0000080
        .set STAR, 0xc0000081
        .set LSTAR, 0xc0000082
        .set FS_BASE, 0xc0000100

        .macro write_msr register, value
        mov ecx, \register
        mov eax, \value
        xor edx, edx
        wrmsr
        .endm

        .code16
start:  cli
        xor ax, ax
        mov ds, ax
        mov al, 2                               # addresses above 1 MiB
        out 0x92, al
        # Three levels of tables map the first 64 MiB to themselves, in pages of 2 MiB. The rest of
        # each table is zero, as Bochs leaves it.
        mov word ptr [PAGE_TABLES], PAGE_TABLES + 0x1003
        mov word ptr [PAGE_TABLES + 0x1000], PAGE_TABLES + 0x2003
        mov bx, PAGE_TABLES + 0x2000
        mov eax, 0x83
map:    mov [bx], eax
        add eax, 1 << 21
        add bl, 8
        jnz map
        mov eax, PAGE_TABLES
        mov cr3, eax
        mov eax, 1 << 5 | 3 << 9 | 1 << 18      # long addresses, SSE, XSAVE
        mov cr4, eax
        write_msr EFER, 0x101                   # long mode, system calls
        lgdt [segments_pointer]
        lidt [interrupts_pointer]
        mov eax, 0x80000033                     # paging, protection, the floating-point unit
        mov cr0, eax
        jmp 8:long_mode

        .code64
long_mode:
        xor ecx, ecx
        mov eax, 0xe7                           # the registers of x87, SSE, AVX and AVX-512
        xsetbv
        write_msr LSTAR, "offset system_call"
        mov ecx, STAR
        mov dl, 8                               # the code segment
        wrmsr

        # One ATA command reads the image. Each register takes its upper byte first.
        mov esi, offset read_command
next_register:
        lodsw
        movzx edx, ah
        add dx, DISK
        out dx, al
        cmp esi, offset read_command_end
        jb next_register
        mov edi, STACK
        mov esp, edi
next_sector:
        mov dx, DISK + 7
wait:   in al, dx
        and al, 0x88                            # busy, has data
        cmp al, 0x08
        jne wait
        mov dx, DISK
        mov ecx, 256
        rep insw
        cmp edi, STACK + 512 * SECTORS
        jb next_sector
        xor edx, edx                            # no function to call at exit
        mov eax, ENTRY
        jmp rax

# It keeps the registers that Linux keeps, and leaves the stack's red zone alone.
system_call:
        lea rsp, [rsp - 128]
        push rcx
        push rdx
        push rsi
        xchg eax, ecx
        xor eax, eax
        cmp ecx, 1
        je write
        cmp ecx, 12
        je brk
        cmp ecx, 158
        je arch_prctl
        cmp ecx, 231
        je exit_group
        # Start-up insists that poll, mprotect and rt_sigaction succeed.
        cmp ecx, 7
        je return
        cmp ecx, 10
        je return
        cmp ecx, 13
        je return
        mov rax, -38                            # ENOSYS
return: pop rsi
        pop rdx
        pop rcx
        push r11
        popfq
        lea rsp, [rsp + 128]
        jmp rcx

write:  mov ecx, edx
        push rdx
        jrcxz written
print:  mov dx, PRINTER
        outsb
        add dl, 2
        mov al, 0x0d                            # a pulse on the strobe line
        out dx, al
        mov al, 0x0c
        out dx, al
        loop print
written:
        pop rax
        jmp return

# The heap only grows, so what it gains is zero.
brk:    mov eax, [heap_end]
        cmp edi, eax
        cmova eax, edi
        mov [heap_end], eax
        jmp return

arch_prctl:
        write_msr FS_BASE, esi
        xor eax, eax
        jmp return

# Only success asks Bochs to shut down.
exit_group:
        test edi, edi
        jnz fail
        mov dx, 0x8900
        mov esi, offset shutdown
        mov ecx, 8
        rep outsb
fail:   ud2

# A marker of a traced region. This instruction stops Bochs's debugger.
breakpoint:
        xchg bx, bx
        iretq

heap_end:
        .long HEAP
shutdown:
        .ascii "Shutdown"
# Pairs of a value and a register: the count of sectors, the first sector, the drive, READ SECTORS EXT.
read_command:
        .byte SECTORS >> 8, 2, SECTORS & 0xff, 2, 0, 3, 1, 3, 0, 4, 0, 4, 0, 5, 0, 5, 0xe0, 6, 0x24, 7
read_command_end:
# For code and for the stack, both marked as used so that no trace shows the CPU doing so. The table's
# first entry is never read.
segments:
        .quad 0x00209b0000000000, 0x0000930000000000
segments_pointer:
        .word 3 * 8 - 1
        .long segments - 8
# Of this table, only the fourth entry is a valid gate.
breakpoint_gate:
        .word breakpoint, 8, 0x8e00, 0
        .quad 0
interrupts_pointer:
        .word 4 * 16 - 1
        .long breakpoint_gate - 3 * 16
        .org 510
        .word 0xaa55

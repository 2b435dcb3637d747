/* 64 KiB of RAM, at the addresses of the MPS2 AN386 board. The stack comes first, so that an overflow
   faults instead of running into the keys. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 64K
  STACK : ORIGIN = 0x20000000, LENGTH = 20K
  RAM : ORIGIN = 0x20005000, LENGTH = 44K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

/* The addresses of the MPS2 AN386 board, with the sizes of a common microcontroller. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 192K
}

/* The addresses of the MPS2 AN386 board, with the sizes of a common microcontroller or else its own. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = DEFINED(_whole_board) ? 4M : 256K
  RAM : ORIGIN = 0x20000000, LENGTH = DEFINED(_whole_board) ? 4M : 192K
}

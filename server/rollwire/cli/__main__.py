from rollwire.cli import main

main(prog_name="rollwire")

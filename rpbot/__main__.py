from rpbot.cli import main

main()

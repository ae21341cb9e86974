from warpact.cli.main import main

main()

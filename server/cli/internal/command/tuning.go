package command

type tuningCommand struct {
	Tuning string `placeholder:"FILE" help:"Check this file, and print its values in place of the defaults."`
}

func (*tuningCommand) Help() string {
	return `The output is a tuning file, in pixels and seconds, with the numbers of this program's plugins too. Keep only the lines that you change.

Example:

  sortie tuning > game.toml && sortie serve --tuning game.toml`
}

func (c *tuningCommand) Run(e *env) error {
	rules, err := e.tuned(c.Tuning)
	if err == nil {
		_, err = e.stdout.Write(rules.Tuning())
	}
	return err
}

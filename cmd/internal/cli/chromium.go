package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gloss/browser"
	"gloss/browser/download"
	"gloss/sessions/home"
)

func installChromiumCommand() *cobra.Command {
	command := onHome(&cobra.Command{
		Use:   "install-chromium",
		Short: "Download a browser for Gloss",
		Long: `Download the Stable build of Chrome for Testing into GLOSS_HOME. You need it only
if you have no recent Chrome, Chromium, Edge or Brave. Run it again to update.
GLOSS_DOWNLOAD_URL names a mirror.`,
		Example: "  gloss install-chromium\n  gloss install-chromium --with-deps",
	}, installChromium)
	command.Flags().Bool("with-deps", false, "also install the system packages that it needs, with apt and sudo")
	return command
}

func installChromium(cmd *cobra.Command, h home.Home) error {
	if err := h.Prepare(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGINT, syscall.SIGTERM) // so that a partial download is removed
	defer stop()
	shown := progress{to: cmd.ErrOrStderr()}
	installDependencies := func(ctx context.Context, program string) error {
		if withDeps, _ := cmd.Flags().GetBool("with-deps"); !withDeps { // The flag is defined above, so this cannot fail.
			return nil
		}
		shown.end()
		err := download.InstallDependencies(ctx, program, cmd.ErrOrStderr())
		if errors.Is(err, download.ErrManualDependencies) { // The browser may still start.
			warn(cmd.ErrOrStderr(), err.Error())
			return nil
		}
		return err
	}
	installed, err := download.Installer{
		Dir: h.DownloadsDir(), Mirror: os.Getenv("GLOSS_DOWNLOAD_URL"), Progress: shown.begin,
		Check: func(ctx context.Context, program string) error {
			if err := installDependencies(ctx, program); err != nil {
				return err
			}
			_, err := tryBrowser(ctx, browser.Options{Program: program, Profiles: h.ProfilesDir(), Headless: true})
			return err
		},
	}.Install(ctx)
	shown.end()
	if err == nil && !installed.Downloaded {
		err = installDependencies(ctx, installed.Program)
	}
	if err != nil {
		return err
	}
	headline := "Installed Chrome for Testing %s: %s\n"
	if !installed.Downloaded {
		headline = "Chrome for Testing %s is up to date: %s\n"
	}
	fmt.Fprintf(cmd.OutOrStdout(), headline, printable(installed.Version), printable(installed.Program))
	if os.Getenv("GLOSS_CHROMIUM") != "" {
		warn(cmd.ErrOrStderr(), "GLOSS_CHROMIUM names another browser: unset it to use this one")
	}
	return nil
}

// tryBrowser starts a browser as a session would, closes it, and returns its name and version.
func tryBrowser(ctx context.Context, options browser.Options) (product string, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute) // macOS inspects a new application before its first start.
	defer cancel()
	chromium, err := browser.Launch(ctx, options)
	if err != nil {
		return "", err
	}
	defer chromium.Close()
	return chromium.Product(), nil
}

// progress shows each transfer as a bar on a terminal, and as one line anywhere else.
type progress struct {
	to  io.Writer
	bar *progressbar.ProgressBar
}

func (p *progress) begin(version string, done, total int64) io.Writer {
	p.end()
	title := "Downloading Chrome for Testing " + printable(version)
	if file, ok := p.to.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		fmt.Fprintln(p.to, title)
		return io.Discard
	}
	p.bar = progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(p.to), progressbar.OptionSetDescription(title), progressbar.OptionFullWidth(),
		progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
	)
	_ = p.bar.Set64(done) // Keep downloading even if the bar cannot be drawn.
	return p.bar
}

func (p *progress) end() {
	if p.bar != nil {
		_, _ = p.bar.Exit(), p.bar.Clear()
		p.bar = nil
	}
}

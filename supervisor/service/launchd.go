package service

import (
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"

	kardianos "github.com/kardianos/service"

	"gloss/packaging"
)

type launchd struct{}

// file prefers the account's home directory to $HOME, as kardianos and launchd do.
func (launchd) file() (string, error) {
	home, err := os.UserHomeDir()
	if account, lookupErr := user.Current(); lookupErr == nil {
		home, err = account.HomeDir, nil
	}
	if err != nil {
		return "", err
	}
	return filepath.Join(home, "Library", "LaunchAgents", packaging.ServiceName+".plist"), nil
}

func (launchd) render(unit Unit) (string, error) {
	return packaging.LaunchdPlist(unit.Program, unit.Home), nil
}

// plistNode is any element of an XML property list.
type plistNode struct {
	Text     string      `xml:",chardata"`
	Children []plistNode `xml:",any"`
}

// get looks up a key in a dict, whose children alternate between keys and values.
func (n plistNode) get(key string) plistNode {
	for i := 0; i+1 < len(n.Children); i += 2 {
		if n.Children[i].Text == key {
			return n.Children[i+1]
		}
	}
	return plistNode{}
}

func (launchd) parse(definition []byte) Unit {
	var plist struct {
		Dict plistNode `xml:"dict"`
	}
	if xml.Unmarshal(definition, &plist) != nil {
		return Unit{}
	}
	unit := Unit{Home: plist.Dict.get("EnvironmentVariables").get("GLOSS_HOME").Text}
	if args := plist.Dict.get("ProgramArguments").Children; len(args) > 1 && args[1].Text == "supervisor" {
		unit.Program = args[0].Text
	}
	return unit
}

func (launchd) reachable() error {
	if exec.Command("launchctl", "print", desktopDomain()).Run() != nil {
		return fmt.Errorf("%w (launchd runs agents only while you are logged in at the desktop)", ErrNoManager)
	}
	return nil
}

// start loads the job, or kickstarts it if it is already loaded. A job stays loaded after its supervisor exits cleanly,
// and loading it again fails.
func (launchd) start(handle kardianos.Service) error {
	if !jobLoaded() {
		return handle.Start()
	}
	if out, err := exec.Command("launchctl", "kickstart", jobTarget()).CombinedOutput(); err != nil {
		return fmt.Errorf("launchd could not start the service (%w): %s", err, out)
	}
	return nil
}

func (launchd) stop(handle kardianos.Service) error {
	if !jobLoaded() {
		return nil
	}
	return handle.Stop()
}

func jobLoaded() bool { return exec.Command("launchctl", "print", jobTarget()).Run() == nil }

func desktopDomain() string { return fmt.Sprintf("gui/%d", os.Getuid()) }

func jobTarget() string { return desktopDomain() + "/" + packaging.ServiceName }

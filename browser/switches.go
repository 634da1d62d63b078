package browser

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// This is a person's browser: its sandbox, site isolation and popup blocking stay on.
var fixedSwitches = []string{
	"--remote-debugging-pipe",                       // no port through which another process could press Approve; the browser exits with us
	"--no-startup-window",                           // each session opens its own window
	"--no-first-run",                                // the profile is new every time
	"--no-default-browser-check",                    // likewise
	"--disable-search-engine-choice-screen",         // likewise
	"--disable-default-apps",                        // likewise
	"--disable-sync",                                // nothing is kept, so nothing syncs
	"--disable-component-update",                    // it would download the same at every start
	"--disable-background-networking",               // only the page under review should use the network
	"--disable-auto-reload",                         // it would reload an error page under a reviewer who is typing there
	"--password-store=basic",                        // no keyring prompt on Linux
	"--use-mock-keychain",                           // no Keychain prompt on macOS
	"--disable-blink-features=AutomationControlled", // the pipe sets navigator.webdriver, which changes how some pages behave
	"--allow-pre-commit-input",                      // keys typed before a reloaded page first paints would be dropped
	"--enable-features=CDPScreenshotNewSurface",     // without it, a screenshot of a background tab or a minimised window never arrives
}

var disabledFeatures = []string{
	"WebUIOmniboxPopup",    // starts a hidden renderer for each window, which doubles the window's memory
	"WebUIOmniboxAimPopup", // likewise
	"RenderDocument",       // a reload would get a new widget, which takes no keys until the page's first scripts have run
	"Translate",            // its bubble covers the bar
	"MediaRouter",          // looks for Cast devices, which makes macOS ask about the local network
	"OptimizationHints",    // fetches models in the background
}

func switches(options Options, profile string) []string {
	all := append([]string{"--user-data-dir=" + profile}, fixedSwitches...)
	disabled := disabledFeatures
	if options.Headless {
		all = append(all, "--headless")
	} else if options.Desktop["DISPLAY"] == "" && options.Desktop["WAYLAND_DISPLAY"] != "" {
		all = append(all, "--ozone-platform=wayland") // older builds only try X11
	}
	if as := options.Windowless; as != nil {
		all = append(all, "--mute-audio", "--user-agent="+as.UserAgent, fmt.Sprint("--force-device-scale-factor=", as.PixelRatio))
		disabled = slices.Concat(disabled, []string{
			"SpareRendererForSitePerProcess", // the next copy cannot use a spare renderer, because each copy has its own context
			"MacAppCodeSignClone",            // Chrome clones its app bundle and removes the clone on a graceful exit, but this browser is killed
		})
		if as.Mouse {
			all = append(all, "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
		}
	}
	if options.CDPPort != 0 {
		all = append(all, "--remote-debugging-port="+strconv.Itoa(options.CDPPort))
	}
	if options.ProxiedOnly {
		all = append(all, "--webrtc-ip-handling-policy=disable_non_proxied_udp")
	}
	if os.Geteuid() == 0 {
		all = append(all, "--no-sandbox") // it refuses to start as root otherwise
	}
	return append(all, "--disable-features="+strings.Join(disabled, ","))
}

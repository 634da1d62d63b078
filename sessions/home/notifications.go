package home

// Notifies reports whether desktop notifications are on. The choice is the reviewer's, for all of their sessions.
func (h Home) Notifies() bool { return !exists(h.notificationsOffPath()) }

// SwitchNotifications turns desktop notifications on or off.
func (h Home) SwitchNotifications(on bool) error {
	if on {
		return remove(h.notificationsOffPath())
	}
	return writeJSON(h.notificationsOffPath(), struct{}{})
}

func (h Home) notificationsOffPath() string { return h.path("notifications-off.json") }

package game

// Name returns the Name of the Design among the plugins, or "" if there is none.
func (r *Rules) Name() string {
	if design, _ := findDesign(r.plugins); design != nil { // NewRules has checked that there is at most one
		return design.Name
	}
	return ""
}

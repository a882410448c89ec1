// Follow the system's light or dark until the user chooses. Solara's own setting for this leaves
// the page blank.
if (!localStorage.getItem(":solara:theme.variant")) localStorage.setItem(":solara:theme.variant", '"auto"');
changeThemeCSS(inDarkMode() ? "dark" : "light");

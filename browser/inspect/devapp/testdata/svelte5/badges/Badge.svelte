<b id="library">New</b>

package redact

// keyShapes match the keys that providers issue with a well-known prefix. A
// prefix that class names and ordinary words also have needs a longer tail.
var keyShapes = []string{
	`eyJ[\w-]{6,}\.[\w-]+\.?[\w-]*`,                         // a JWT
	`sk-(?:ant|proj|svcacct|admin|or|live|test)-[\w-]{6,}`,  // Anthropic, OpenAI, OpenRouter
	`sk-[\w-]*[A-Za-z0-9]{16}[\w-]*`,                        // OpenAI's older keys, and their imitators
	`(?:[sr]k_(?:live|test|prod)|whsec)_\w{6,}`,             // Stripe, Clerk
	`(?:gh[pousr]|github_pat)_\w{6,}`,                       // GitHub
	`gl(?:pat|ptt|dt|rt)-[\w.-]{6,}`,                        // GitLab
	`(?:xox[abeoprs]|xapp)-[\w-]{6,}`,                       // Slack
	`hooks\.slack\.com/services/[\w/]+`,                     // Slack's webhooks
	`(?:AKIA|ASIA)[A-Z0-9]{12,}`,                            // AWS
	`(?:AIza|GOCSPX-|ya29\.)[\w-]{12,}`,                     // Google
	`SG\.[\w-]{12,}\.[\w-]+`,                                // SendGrid
	`(?:shp(?:at|ca|pa|ss)|do[opr]_v1|sb_secret)_[\w-]{6,}`, // Shopify, DigitalOcean, Supabase
	`(?:npm|hf|gsk|sbp|r8|lin_api)_[A-Za-z0-9]{20,}`,        // npm, Hugging Face, Groq, Supabase, Replicate, Linear
	`pypi-AgE[\w-]{6,}`,                                     // PyPI
}

import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['dist', '**/*.g.ts'] },
  js.configs.recommended,
  { files: ['**/*.ts'], extends: [typescript.configs.recommendedTypeChecked], languageOptions: { parserOptions: { projectService: true } } },
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { eqeqeq: 'error' } },
);

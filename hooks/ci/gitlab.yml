moh:
  stage: @STAGE@
  image: python:3.13
  needs: []
  inherit:
    default: [tags]
  variables:
    GIT_DEPTH: "0" # History tells what a branch changed, and what became of a file.
    MOH_SOURCE: @SOURCE@
  before_script:
    - pip install --quiet -- "$MOH_SOURCE"
    - git fetch --quiet origin "+refs/heads/$CI_DEFAULT_BRANCH:refs/remotes/origin/$CI_DEFAULT_BRANCH"
  script:
    - moh review --check "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-origin/$CI_DEFAULT_BRANCH}"
    - moh check
    - moh retro --check

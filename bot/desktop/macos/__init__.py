"""macOS, through the PyObjC that pyautogui brings."""

"""Lists the packages, which setuptools cannot find by itself when the root is one of them."""

from setuptools import find_packages, setup

setup(
    package_dir={"sc2eis": "."},
    packages=["sc2eis", *(f"sc2eis.{name}" for name in find_packages())],
    package_data={f"sc2eis.{name}": ["**/*"] for name in find_packages() if "." not in name},
    exclude_package_data={"": ["*.pyc", "**/*.pyc"]},
)

"""A new database gets its tables straight from the models: replaying the migrations is slow.

So a migration must never add rows that an empty database needs.
"""

from django.apps import apps
from django.db.migrations.executor import MigrationExecutor


def create_tables(executor: MigrationExecutor) -> None:
    """In one transaction, which also records every migration as applied."""
    executor.recorder.ensure_schema()
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    with executor.connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(executor.connection):
                editor.create_model(model)
        for migration, _ in plan:
            executor.record_migration(migration)

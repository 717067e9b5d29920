import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def picture_file(size=(60, 40), colour="teal", kind="PNG", mode="RGB", **options):
    content = io.BytesIO()
    Image.new(mode, size, colour).save(content, kind, **options)
    return SimpleUploadedFile(f"picture.{kind.lower()}", content.getvalue())
